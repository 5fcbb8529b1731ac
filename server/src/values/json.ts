import { isUncertain } from "./access";
import type { Json, Value } from "./value";

/** The plain data of a value, or undefined when any part of it is not known. */
export function toJson(value: Value): Json | undefined {
  return isFullyKnown(value) ? toPartialJson(value, () => undefined) : undefined;
}

/** The plain data of a value, with `fill` standing in for each unknown part. What it leaves undefined is dropped. */
export function toPartialJson(value: Value, fill: (unknown: Value) => Json | undefined): Json | undefined {
  switch (value.kind) {
    case "absent":
      return undefined;
    case "unknown":
    case "alternatives":
      return fill(value);
    case "array":
      return value.items.map((item) => toPartialJson(item, fill)).filter((item) => item !== undefined);
    case "object": {
      const entries = value.properties.map(({ key, value }) => [key, toPartialJson(value, fill)] as const);
      return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
    }
    default:
      return value.value;
  }
}

/** Undefined for a text that is not strictly JSON. */
export function dataOf(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isFullyKnown(value: Value): boolean {
  if (value.kind === "object") return !value.open && value.properties.every((each) => isFullyKnown(each.value));
  return value.kind === "array" ? value.items.every(isFullyKnown) : !isUncertain(value);
}
