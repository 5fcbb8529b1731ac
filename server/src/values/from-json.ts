import { MAX_DEPTH, tooDeep } from "./limits";
import { NO_SOURCE } from "./source";
import type { Property, ScalarValue, Value } from "./value";

/** The values of data, as `JSON.stringify` would see it. There is no text, so spans count nodes, and nest just as spans in a text do. */
export function fromJson(data: unknown): Value {
  const source = NO_SOURCE;
  let count = 0;
  const convert = (value: unknown, depth: number): Value => {
    const start = count++;
    if (value === null || typeof value !== "object")
      return { kind: value === null ? "null" : typeof value, source, start, end: count, value } as ScalarValue;
    if (depth >= MAX_DEPTH) throw tooDeep();
    if (Array.isArray(value)) {
      const items = value.map((item) => convert(serialised(item) ?? null, depth + 1));
      return { kind: "array", source, start, end: ++count, items };
    }
    const properties: Property[] = [];
    for (const key of Object.keys(value)) {
      const member = serialised((value as Record<string, unknown>)[key]);
      if (member === undefined) continue;
      const keyStart = count++;
      const converted = convert(member, depth + 1);
      const { start: valueStart, end } = converted;
      properties.push({
        kind: "property",
        source,
        start: keyStart,
        end,
        key,
        keyEnd: valueStart,
        valueStart,
        value: converted,
      });
    }
    return { kind: "object", source, start, end: ++count, properties, open: false };
  };
  return convert(serialised(data) ?? null, 0);
}

function serialised(value: unknown): unknown {
  if (typeof value !== "object") return typeof value === "function" || typeof value === "symbol" ? undefined : value;
  const { toJSON } = (value ?? {}) as { toJSON?: unknown };
  return typeof toJSON === "function" ? toJSON.call(value) : value;
}
