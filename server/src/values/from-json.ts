import { MAX_DEPTH, tooDeep } from "./limits";
import { NO_SOURCE } from "./source";
import type { Json, Property, ScalarValue, Value } from "./value";

/** The values of plain data. There is no text, so spans count nodes, and nest just as spans in a text do. */
export function fromJson(data: Json): Value {
  const source = NO_SOURCE;
  let count = 0;
  const convert = (value: Json, depth: number): Value => {
    const start = count++;
    if (value === null || typeof value !== "object")
      return { kind: value === null ? "null" : typeof value, source, start, end: count, value } as ScalarValue;
    if (depth >= MAX_DEPTH) throw tooDeep();
    if (Array.isArray(value)) {
      const items = value.map((item) => convert(item, depth + 1));
      return { kind: "array", source, start, end: ++count, items };
    }
    const properties: Property[] = [];
    for (const key of Object.keys(value)) {
      const member = value[key];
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
  return convert(data, 0);
}
