import { toJson } from "../../../values/json";
import type { Json, Value } from "../../../values/value";

/** The same information in another JSON Schema type, when there is one obvious way to put it. */
export function coerce(value: Value, type: string | undefined): Json | undefined {
  const json = toJson(value);
  if (json === undefined || json === null || value.kind === type) return undefined;
  const text = typeof json === "object" ? undefined : String(json);
  switch (type) {
    case "string":
      return Array.isArray(json) && json.every((item) => typeof item === "string") ? json.join(" ") : text;
    case "integer":
      return typeof json === "string" && /^-?\d+$/.test(json) ? Number(json) : undefined;
    case "number":
      return text && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
    case "boolean":
      return text && /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined;
    case "array":
      return [json];
    default:
      return undefined;
  }
}
