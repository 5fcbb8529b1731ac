import { get, isGap, stringAt, typeOf } from "../../../values/access";
import { type Draft, keep } from "../../../values/edit";
import type { ObjectValue, Property, Value } from "../../../values/value";
import { asInput, asText, firstField, keepFirstField } from "../../common/drafts";
import { textBlock } from "../../common/fixes";
import { messageBlockShape } from "../../shape/support/place";
import type { Conversion, Converted } from "./conversion";
import {
  convertCachePoint,
  convertConverseImage,
  convertData,
  convertMedia,
  convertPrompt,
  convertResource,
  convertText,
  convertUnsupported,
  MEDIA_KEYS,
} from "./convert-content";
import { CONVERSE, GEMINI, LANGCHAIN, MCP, OPENAI, VERCEL } from "./spellings";

type Converter = (block: Value) => Converted;

/** Other APIs' blocks, by their `type`. */
const TAGGED = new Map<string, [string, Converter]>([
  ["input_text", [OPENAI, convertText]],
  ["output_text", [OPENAI, convertText]],
  ["refusal", [OPENAI, convertText]],
  ["image_url", [OPENAI, convertMedia]],
  ["input_image", [OPENAI, convertMedia]],
  ["input_file", [OPENAI, convertMedia]],
  ["file", [OPENAI, convertMedia]],
  ["function", [OPENAI, convertCall]],
  ["function_call", [OPENAI, convertCall]],
  ["function_call_output", [OPENAI, convertResult]],
  ["input_audio", [OPENAI, convertUnsupported]],
  ["audio", [MCP, convertUnsupported]],
  ["resource", [MCP, convertResource]],
  ["resource_link", [MCP, convertData]],
  ["tool-call", [VERCEL, convertCall]],
  ["tool-result", [VERCEL, convertResult]],
  ["reasoning", [VERCEL, convertText]],
  ["json", [VERCEL, convertData]],
  ["tool_call", [LANGCHAIN, convertCall]],
]);

/** Blocks without a `type`, by the key that holds them. */
const KEYED = new Map<string, [string, Converter]>([
  ["toolUse", [CONVERSE, convertCall]],
  ["toolResult", [CONVERSE, convertResult]],
  ["json", [CONVERSE, convertData]],
  ["image", [CONVERSE, convertConverseImage]],
  ["cachePoint", [CONVERSE, convertCachePoint]],
  ["functionCall", [GEMINI, convertCall]],
  ["functionResponse", [GEMINI, convertResult]],
  ["inlineData", [GEMINI, convertMedia]],
  ["inline_data", [GEMINI, convertMedia]],
]);

/** Undefined for a block that is not recognisably another API's. */
export function convertBlock(block: ObjectValue): Conversion | undefined {
  const type = stringAt(block, "type");
  const keyed = get(block, "type").kind === "absent" ? onlyKeyed(block) : undefined;
  const row = keyed ? KEYED.get(keyed.key) : (TAGGED.get(type ?? "") ?? flatMedia(block, type) ?? systemMessage(block));
  if (!row) return undefined;
  const [origin, convert] = row;
  const { instead, draft } = convert(keyed?.value ?? block);
  const cache_control = keepFirstField(block, "cache_control");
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
    const bareText = item.properties.length === 1 ? keepFirstField(item, "text") : undefined;
    return convertBlock(item)?.draft ?? (bareText ? textBlock(bareText) : keep(item));
  });
}

export function convertCall(block: Value): Converted {
  const called = firstField(block, "function") ?? block;
  const name = keepFirstField(called, "name", "toolName");
  const id = idOf(block, called);
  const input = asInput(firstField(called, "arguments", "args", "input"));
  return {
    instead: 'a "tool_use" block',
    draft: id && name && input ? { type: "tool_use", id, name, input } : undefined,
  };
}

/** `fallbackId` stands in when the result names no call. */
export function convertResult(block: Value, fallbackId?: string): Converted {
  const tool_use_id = keepFirstField(block, ...ID_KEYS) ?? fallbackId ?? idOf(block, block);
  const output = firstField(block, "content", "output", "result", "response");
  const kind = output && stringAt(output, "type");
  const content = output && resultContent((kind && firstField(output, "value")) || output);
  const failed = [stringAt(block, "status"), kind].some((each) => each?.startsWith("error"));
  const is_error = keepFirstField(block, "is_error", "isError") ?? (failed || undefined);
  const isWhole = tool_use_id !== undefined && (!output || content !== undefined);
  const draft = isWhole ? { type: "tool_result", tool_use_id, content, is_error } : undefined;
  return { instead: 'a "tool_result" block', draft };
}

const ID_KEYS = ["tool_call_id", "tool_use_id", "toolCallId", "toolUseId", "call_id"];

/** Formats without ids pair a call and its result by the tool's name. */
function idOf(block: Value, named: Value): Draft | undefined {
  const name = stringAt(named, "name");
  return keepFirstField(block, ...ID_KEYS, "id") ?? (name && `call_${name.replace(/\W/g, "_")}`);
}

function resultContent(output: Value): Draft | undefined {
  if (output.kind === "unknown" && output.type === undefined) return keep(output);
  const holdsBlocks = output.kind === "array" && output.items.length > 0 && output.items.every(isBlock);
  return holdsBlocks ? convertContent(output) : asText(output);
}

function isBlock(item: Value): boolean {
  if (item.kind !== "object") return false;
  const isBareText = item.properties.length === 1 && firstField(item, "text") !== undefined;
  return isBareText || messageBlockShape().tagged.has(stringAt(item, "type") ?? "") || convertBlock(item) !== undefined;
}

/** A tool's own data may use the same keys, but then has others beside them. */
function onlyKeyed({ properties: [first, second] }: ObjectValue): Property | undefined {
  const isAlone = second === undefined || second.key === "thoughtSignature";
  return isAlone && first?.value.kind !== "string" && KEYED.has(first?.key ?? "") ? first : undefined;
}

function systemMessage(block: ObjectValue): [string, Converter] | undefined {
  return stringAt(block, "role") === "system" && get(block, "type").kind === "absent"
    ? [OPENAI, convertPrompt]
    : undefined;
}

/** An image or document that holds its data directly, without a `source`. */
function flatMedia(block: ObjectValue, type: string | undefined): [string, Converter] | undefined {
  const isFlat = (type === "image" || type === "document") && get(block, "source").kind === "absent";
  if (!isFlat || !firstField(block, ...MEDIA_KEYS)) return undefined;
  return [firstField(block, "mimeType") ? MCP : firstField(block, "image") ? VERCEL : "another API", convertMedia];
}
