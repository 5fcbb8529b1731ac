import type { Json, JsonObject } from "../../../../server/src/values/value";
import { fieldOf, isObject, objectsIn, parseJson } from "../json";
import type { Reply } from "../sending/reply";
import type { TypedResult } from "../view";

interface Progress {
  body: JsonObject;
  calls: JsonObject[];
  takesMessage: boolean;
}

/** Ends a saved conversation, since a request that ends with Claude's turn is a prefill. */
export const CLOSING_MESSAGE = { role: "user", content: "Continue." };

/** The body with Claude's turn added. Everything else stays as it was, since thinking signatures cover it. */
export function withReply(body: JsonObject, reply: Reply): JsonObject {
  const content = reply.blocks
    // The API sometimes sends an empty text block, but never takes one.
    .filter(({ state, value }) => state === "closed" && !(value.type === "text" && value.text === ""))
    .map(({ value }) => value);
  const id = fieldOf(reply.message.container, "id");
  const container = id && (isObject(body.container) ? { ...body.container, id } : id);
  const next = container ? { ...body, container } : body;
  return content.length > 0 ? withMessage(next, { role: "assistant", content }) : next;
}

export function withMessage(body: JsonObject, message: JsonObject): JsonObject {
  return { ...body, messages: [...objectsIn(body.messages), message] };
}

/** The calls in the last turn that wait for a result from the user. */
export function pendingCalls(body: JsonObject): JsonObject[] {
  return objectsIn(objectsIn(body.messages).at(-1)?.content).filter((block) => block.type === "tool_use");
}

/** One message that holds a result for each call and nothing else. Undefined unless every call has one. */
export function resultsMessage(calls: JsonObject[], results: TypedResult[]): JsonObject | undefined {
  const content = calls.flatMap((call) => {
    const result = results.find(({ callId }) => callId === call.id);
    return result ? [resultBlock(call, result)] : [];
  });
  return content.length === calls.length ? { role: "user", content } : undefined;
}

/** The conversation as a request that could be sent, and what it took to make it one. */
export function savedForm({ body, calls, takesMessage }: Progress): { body: JsonObject; note?: string } {
  const messages = objectsIn(body.messages);
  if (calls.length > 0)
    return { body: { ...body, messages: messages.slice(0, -1) }, note: "Calls that have no result yet are left out." };
  if (!takesMessage || messages.at(-1)?.role !== "assistant") return { body };
  const note = `A last message, "${CLOSING_MESSAGE.content}", keeps it a valid request.`;
  return { body: withMessage(body, CLOSING_MESSAGE), note };
}

function resultBlock(call: JsonObject, result: TypedResult): JsonObject {
  const content = contentOf(result);
  return {
    type: "tool_result",
    tool_use_id: result.callId,
    ...(typeof call.toolset_name === "string" && { toolset_name: call.toolset_name }),
    ...(content !== undefined && { content }),
    ...(result.isError && { is_error: true }),
  };
}

function contentOf({ text, asBlocks }: TypedResult): Json | undefined {
  if (text.trim() === "") return undefined;
  const blocks = asBlocks ? parseJson(text) : undefined;
  if (blocks === undefined) return text;
  return Array.isArray(blocks) ? blocks : [blocks];
}
