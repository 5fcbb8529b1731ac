import { get, isGap, stringAt, typeOf } from "../../../values/access";
import { type Draft, keep } from "../../../values/edit";
import type { ObjectValue, Property, Value } from "../../../values/value";
import { asInput, asText, firstOf, keepFirst } from "../../common/drafts";
import { textBlock } from "../../common/fixes";
import { messageBlockShape } from "../../shape/support/place";
import type { Conversion, Converted } from "./conversion";
import {
  cachePoint,
  converseImage,
  data,
  MEDIA_KEYS,
  media,
  prompt,
  resource,
  text,
  unsupported,
} from "./convert-content";
import { CONVERSE, GEMINI, LANGCHAIN, MCP, OPENAI, VERCEL } from "./spellings";

type Converter = (block: Value) => Converted;

/** Other APIs' blocks, by their `type`. */
const TAGGED = new Map<string, [string, Converter]>([
  ["input_text", [OPENAI, text]],
  ["output_text", [OPENAI, text]],
  ["refusal", [OPENAI, text]],
  ["image_url", [OPENAI, media]],
  ["input_image", [OPENAI, media]],
  ["input_file", [OPENAI, media]],
  ["file", [OPENAI, media]],
  ["function", [OPENAI, call]],
  ["function_call", [OPENAI, call]],
  ["function_call_output", [OPENAI, result]],
  ["input_audio", [OPENAI, unsupported]],
  ["audio", [MCP, unsupported]],
  ["resource", [MCP, resource]],
  ["resource_link", [MCP, data]],
  ["tool-call", [VERCEL, call]],
  ["tool-result", [VERCEL, result]],
  ["reasoning", [VERCEL, text]],
  ["json", [VERCEL, data]],
  ["tool_call", [LANGCHAIN, call]],
]);

/** Blocks without a `type`, by the key that holds them. */
const KEYED = new Map<string, [string, Converter]>([
  ["toolUse", [CONVERSE, call]],
  ["toolResult", [CONVERSE, result]],
  ["json", [CONVERSE, data]],
  ["image", [CONVERSE, converseImage]],
  ["cachePoint", [CONVERSE, cachePoint]],
  ["functionCall", [GEMINI, call]],
  ["functionResponse", [GEMINI, result]],
  ["inlineData", [GEMINI, media]],
  ["inline_data", [GEMINI, media]],
]);

/** Undefined for a block that is not recognisably another API's. */
export function convertBlock(block: ObjectValue): Conversion | undefined {
  const type = stringAt(block, "type");
  const keyed = get(block, "type").kind === "absent" ? onlyKeyed(block) : undefined;
  const row = keyed ? KEYED.get(keyed.key) : (TAGGED.get(type ?? "") ?? flatMedia(block, type) ?? systemMessage(block));
  if (!row) return undefined;
  const [origin, convert] = row;
  const { instead, draft } = convert(keyed?.value ?? block);
  const cache_control = keepFirst(block, "cache_control");
  return { origin, instead, draft: draft && { ...draft, cache_control } };
}

/** A message's or result's content as blocks, each converted where it needs to be. */
export function convertContent(content: Value): Draft[] | undefined {
  if (content.kind === "absent" || content.kind === "null") return [];
  if (content.kind === "string") return content.value.trim() ? [textBlock(keep(content))] : [];
  if (typeOf(content) === "string") return [textBlock(keep(content))];
  if (content.kind !== "array" || content.items.some(isGap)) return undefined;
  return content.items.map((item) => {
    if (item.kind !== "object" || item.open) return keep(item);
    const bareText = item.properties.length === 1 ? keepFirst(item, "text") : undefined;
    return convertBlock(item)?.draft ?? (bareText ? textBlock(bareText) : keep(item));
  });
}

export function call(block: Value): Converted {
  const called = firstOf(block, "function") ?? block;
  const name = keepFirst(called, "name", "toolName");
  const id = idOf(block, called);
  const input = asInput(firstOf(called, "arguments", "args", "input"));
  return {
    instead: 'a "tool_use" block',
    draft: id && name && input ? { type: "tool_use", id, name, input } : undefined,
  };
}

/** `fallbackId` stands in when the result names no call. */
export function result(block: Value, fallbackId?: string): Converted {
  const tool_use_id = keepFirst(block, ...ID_KEYS) ?? fallbackId ?? idOf(block, block);
  const output = firstOf(block, "content", "output", "result", "response");
  const kind = output && stringAt(output, "type");
  const content = output && resultContent((kind && firstOf(output, "value")) || output);
  const failed = [stringAt(block, "status"), kind].some((each) => each?.startsWith("error"));
  const is_error = keepFirst(block, "is_error", "isError") ?? (failed || undefined);
  const isWhole = tool_use_id !== undefined && (!output || content !== undefined);
  const draft = isWhole ? { type: "tool_result", tool_use_id, content, is_error } : undefined;
  return { instead: 'a "tool_result" block', draft };
}

const ID_KEYS = ["tool_call_id", "tool_use_id", "toolCallId", "toolUseId", "call_id"];

/** Formats without ids pair a call and its result by the tool's name. */
function idOf(block: Value, named: Value): Draft | undefined {
  const name = stringAt(named, "name");
  return keepFirst(block, ...ID_KEYS, "id") ?? (name && `call_${name.replace(/\W/g, "_")}`);
}

function resultContent(output: Value): Draft | undefined {
  if (output.kind === "unknown" && output.type === undefined) return keep(output);
  const holdsBlocks = output.kind === "array" && output.items.length > 0 && output.items.every(isBlock);
  return holdsBlocks ? convertContent(output) : asText(output);
}

function isBlock(item: Value): boolean {
  if (item.kind !== "object") return false;
  const isBareText = item.properties.length === 1 && firstOf(item, "text") !== undefined;
  return isBareText || messageBlockShape().tagged.has(stringAt(item, "type") ?? "") || convertBlock(item) !== undefined;
}

/** A tool's own data may use the same keys, but then has others beside them. */
function onlyKeyed({ properties: [first, second] }: ObjectValue): Property | undefined {
  const isAlone = second === undefined || second.key === "thoughtSignature";
  return isAlone && first?.value.kind !== "string" && KEYED.has(first?.key ?? "") ? first : undefined;
}

function systemMessage(block: ObjectValue): [string, Converter] | undefined {
  return stringAt(block, "role") === "system" && get(block, "type").kind === "absent" ? [OPENAI, prompt] : undefined;
}

/** An image or document that holds its data directly, without a `source`. */
function flatMedia(block: ObjectValue, type: string | undefined): [string, Converter] | undefined {
  const isFlat = (type === "image" || type === "document") && get(block, "source").kind === "absent";
  if (!isFlat || !firstOf(block, ...MEDIA_KEYS)) return undefined;
  return [firstOf(block, "mimeType") ? MCP : firstOf(block, "image") ? VERCEL : "another API", media];
}
