import type { Json, JsonObject } from "../../values/value";
import type { Example } from "../rule";

// The parts from which rule pages put their examples together.

export const DOCS = "https://platform.claude.com/docs/en";

export const QUESTION: JsonObject = { role: "user", content: "When is high tide in Bergen?" };
export const CALL: JsonObject = { type: "tool_use", id: "toolu_01", name: "get_tides", input: {} };
export const RESULT: JsonObject = { type: "tool_result", tool_use_id: "toolu_01", content: "06:42" };
export const SEARCH: JsonObject = { type: "server_tool_use", id: "srvtoolu_01", name: "web_search", input: {} };
export const SEARCH_RESULT: JsonObject = { type: "web_search_tool_result", tool_use_id: "srvtoolu_01", content: [] };
export const IMAGE: JsonObject = { type: "image", source: { type: "url", url: "https://example.com/chart.png" } };
export const TIDES_TOOL: JsonObject = { name: "get_tides", input_schema: { type: "object" } };
export const THOUGHT: JsonObject = { type: "thinking", thinking: "I need the tide table.", signature: "EqQBCkYI" };
export const EXECUTOR = { type: "code_execution_20260120", name: "code_execution" };
export const WEB_SEARCH: JsonObject = { type: "web_search_20250305", name: "web_search" };

export const WEATHER_TOOL: JsonObject = {
  name: "get_weather",
  input_schema: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
};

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

/** A small request with each of two sets of fields. `shared` goes into both. */
export function requests(bad: JsonObject, good: JsonObject, shared: JsonObject = {}): Example & { bad: Json } {
  const messages = [{ role: "user", content: "What is the weather in Oslo?" }];
  const request = (fields: JsonObject): Json => ({
    model: "claude-opus-5",
    max_tokens: 4096,
    ...shared,
    ...fields,
    messages,
  });
  return { bad: request(bad), good: request(good) };
}

/** A program that makes one SDK call, with some fields besides the model and the messages. */
export function sdkCall(method: string, ...fields: string[]): string {
  return `import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();
const reply = client.${method}({
  model: "claude-opus-5",
  ${fields.join(",\n  ")},
  messages: [{ role: "user", content: "Hello" }],
});
`;
}

export function image(mediaType: string, data: string): JsonObject {
  return { type: "image", source: { type: "base64", media_type: mediaType, data } };
}
