import { MODEL_FAMILIES } from "../catalog/model-ids";
import type { Files } from "../values/reading";
import type { TextFile } from "./reader";

/** Each sign with a short part of it. Searching for those first is several times faster than any pattern. */
const WIRE_NAMES: [string, RegExp][] = [
  ["_sche", /input_schema/],
  ['"inputS', /"inputSchema"\s*:\s*\{/],
  ["_use", /tool_use/],
  ["_resu", /tool_result/],
  ["_to_s", /_to_sample/],
  ["_20", /_20\d{6}\b/],
  ["Human:", /\\nHuman:/],
  ["hropic", /@anthropic-ai\/|import anthropic\b|from anthropic[\w.]* +import|anthropic[_-]version/],
];
const SDK_CALL = /\bmessages\s*[!?]?\.\s*(?:create|stream|parse|count_?[tT]okens|tool_?[rR]unner|batches|thread)\b/;
const ANT_CALL = /\bmessages(?::batches)? +(?:create|count-tokens)\b/;
/** A family's name is an everyday word, so it counts only as the value of a model. */
const MAKER = new RegExp(`claude|anthropic|model["']?\\s*[:=].{0,40}(?:${MODEL_FAMILIES.join("|")})`, "i");

/** Whether a text names the API in any way. Data that does not is never recognised. */
export function looksRelevant(text: string): boolean {
  if (WIRE_NAMES.some(([part, sign]) => text.includes(part) && sign.test(text))) return true;
  if (!text.includes("ges") || !text.includes("messages")) return false;
  return text.includes("/v1/messages") || MAKER.test(text) || SDK_CALL.test(text) || ANT_CALL.test(text);
}

/**
 * A project that deals with Claude or MCP has one of these in some program. The company's name in prose is none, and nor
 * is a message for a person or a database. Apart, they are searched for faster.
 */
const PROJECT_WORDS = [
  /nthropic(?<!\bAnthropic(?![\w(.]))|NTHROPIC|claude-|claude_(?:agent|code)_sdk|input_schema|tool_use|tool_result|tools\/list|modelcontextprotocol/,
  /mcp(?:(?<=(?:from\s+|import\s+|\bfast|["']x)mcp)|-(?<=["'/]mcp-))/i,
  /messages(?<!threads\.messages)(?:(?<=v1\/messages)|["'`\]\s!?]*[.[]\s*["'`]?(?:create(?!\(\{?\s*(?:body|to|from_?|data)\b)|stream|parse|count_?[tT]|tool_?[rR]|thread|with_|batches))/,
];

/** Whether a program shows, by its text or its name, that its project deals with Claude or MCP. */
export function marksProject(text: string, uri: string): boolean {
  return PROJECT_WORDS.some((words) => words.test(text)) || /(?:anthropic|claude)[^/\\]*$/i.test(uri);
}

/** The tools, schemas and requests of any other project look much the same, and are not worth a parse. */
export function isInOtherProject({ text, uri }: TextFile, files: Files): boolean {
  return !marksProject(text, uri) && PROJECT_WORDS.every((words) => files.lacks?.(words));
}
