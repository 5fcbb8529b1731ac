import type { Json, JsonObject } from "../../values/value";
import { DOCS } from "./examples";

export const DEFINE_TOOLS_DOCS = `${DOCS}/agents-and-tools/tool-use/define-tools`;

export const CITY = { type: "string", description: "The city's English name." };

/** A correct tool for rule pages, with some fields changed. */
export function exampleTool(fields: JsonObject = {}): JsonObject {
  return {
    name: "get_weather",
    description: "Gets the weather in a city. Use it for today only. It has no forecasts.",
    input_schema: { type: "object", properties: { city: CITY }, required: ["city"] },
    ...fields,
  };
}

export function withTools(...tools: JsonObject[]): JsonObject {
  const messages = [{ role: "user", content: "Is it raining in Oslo?" }];
  return { model: "claude-sonnet-5-5", max_tokens: 1024, tools, messages };
}

export function withSchema(schema: JsonObject): JsonObject {
  return withTools(exampleTool({ input_schema: schema }));
}

export function withParameters(properties: JsonObject): JsonObject {
  return withSchema({ type: "object", properties });
}

/** A strict tool whose parameters are all required. */
export function strictTool(properties: Record<string, Json>, schemaFields: JsonObject = {}): JsonObject {
  const required = Object.keys(properties);
  const schema = { type: "object", properties, required, additionalProperties: false, ...schemaFields };
  return exampleTool({ strict: true, input_schema: schema });
}
