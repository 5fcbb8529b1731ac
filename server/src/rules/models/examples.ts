import type { Json, JsonObject } from "../../values/value";
import type { Example } from "../rule";

export const DOCS = "https://platform.claude.com/docs/en";

export const WEATHER_TOOL: JsonObject = {
  name: "get_weather",
  input_schema: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
};

export const WEB_SEARCH: JsonObject = { type: "web_search_20250305", name: "web_search" };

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
