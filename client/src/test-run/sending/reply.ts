import type { BetaRawContentBlockDelta, BetaRawMessageStreamEvent } from "@anthropic-ai/sdk/resources/beta";
import type { JsonObject } from "../../../../server/src/values/value";
import { isObject, objectsIn, parseJson, textOf } from "../json";

export type StreamEvent = BetaRawMessageStreamEvent;

/**
 * An answer, as far as it has arrived. The SDK's own assembly is of no use here: it refuses a malformed request before
 * the API can, and guesses the end of a tool input that was cut off.
 */
export interface Reply {
  /** The message's fields, except its content. */
  message: JsonObject;
  blocks: ReplyBlock[];
  /** The API began to answer, so sending again may be billed again. */
  accepted: boolean;
  finished: boolean;
  requestId?: string;
}

export interface ReplyBlock {
  value: JsonObject;
  /** A `broken` block was withdrawn by the API, or its input is not JSON. */
  state: "open" | "closed" | "broken";
  /** A call's input, as it was streamed. */
  inputText?: string;
}

export function emptyReply(): Reply {
  return { message: {}, blocks: [], accepted: false, finished: false };
}

/** Events and deltas of unknown types are passed over, since the API adds new ones. */
export function applyEvent(reply: Reply, event: StreamEvent): void {
  switch (event.type) {
    case "message_start": {
      const { content, ...message } = asJson(event.message);
      reply.message = message;
      reply.blocks = objectsIn(content).map((value) => ({ value, state: "closed" }));
      return;
    }
    case "content_block_start":
      // A withdrawn block gives its index to the next one.
      reply.blocks.splice(event.index, 1, { value: asJson(event.content_block), state: "open" });
      if (event.content_block.type === "fallback") reply.message.model = event.content_block.to.model;
      return;
    case "content_block_delta":
    case "content_block_stop": {
      const block = reply.blocks[event.index];
      if (!block) return;
      if (event.type === "content_block_delta") applyDelta(block, event.delta);
      else if (event.incomplete) block.state = "broken";
      else close(block);
      return;
    }
    case "message_delta": {
      const usage = { ...asJson(reply.message.usage), ...withoutNulls(event.usage) };
      reply.message = { ...reply.message, ...withoutNulls(event.delta), usage };
      return;
    }
    case "message_stop":
      reply.finished = true;
  }
}

function applyDelta(block: ReplyBlock, delta: BetaRawContentBlockDelta): void {
  const { value } = block;
  switch (delta.type) {
    case "text_delta":
      value.text = textOf(value.text) + delta.text;
      return;
    case "thinking_delta":
      value.thinking = textOf(value.thinking) + delta.thinking;
      return;
    case "input_json_delta":
      block.inputText = (block.inputText ?? "") + delta.partial_json;
      return;
    case "citations_delta":
      value.citations = [...objectsIn(value.citations), asJson(delta.citation)];
      return;
    case "signature_delta":
    case "compaction_delta":
      block.value = { ...value, ...asJson(delta), type: textOf(value.type) };
  }
}

function close(block: ReplyBlock): void {
  const input = block.inputText ? parseJson(block.inputText) : block.value.input;
  block.state = block.inputText && input === undefined ? "broken" : "closed";
  if (input !== undefined) block.value.input = input;
}

function withoutNulls(fields: unknown): JsonObject {
  return Object.fromEntries(Object.entries(asJson(fields)).filter(([, value]) => value !== null));
}

function asJson(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}
