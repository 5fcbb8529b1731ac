import type { Json, JsonObject } from "../../../server/src/values/value";

// Neither a request under test nor an answer is sure to have the documented shape, so both are read through these.

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function fieldOf(value: unknown, key: string): Json | undefined {
  return isObject(value) ? value[key] : undefined;
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
