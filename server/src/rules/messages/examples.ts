import type { Json, JsonObject } from "../../values/value";

/** The parts from which the rules about conversations put their examples together. */
export const QUESTION: JsonObject = { role: "user", content: "When is high tide in Bergen?" };
export const CALL: JsonObject = { type: "tool_use", id: "toolu_01", name: "get_tides", input: {} };
export const RESULT: JsonObject = { type: "tool_result", tool_use_id: "toolu_01", content: "06:42" };
export const SEARCH: JsonObject = { type: "server_tool_use", id: "srvtoolu_01", name: "web_search", input: {} };
export const SEARCH_RESULT: JsonObject = { type: "web_search_tool_result", tool_use_id: "srvtoolu_01", content: [] };
export const IMAGE: JsonObject = { type: "image", source: { type: "url", url: "https://example.com/chart.png" } };
export const TIDES_TOOL: JsonObject = { name: "get_tides", input_schema: { type: "object" } };

export function chat(messages: Json[], fields?: JsonObject): JsonObject {
  return { model: "claude-opus-5-5", max_tokens: 4096, ...fields, messages };
}

/** A request that ends with these blocks as the answer to one call. */
export function answered(blocks: Json[], fields?: JsonObject): JsonObject {
  return chat([QUESTION, assistant(CALL), user(...blocks)], fields);
}

export function user(...content: Json[]): JsonObject {
  return { role: "user", content };
}

export function assistant(...content: Json[]): JsonObject {
  return { role: "assistant", content };
}

export function text(words: string): JsonObject {
  return { type: "text", text: words };
}
