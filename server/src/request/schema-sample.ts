import { get, isUnset, itemsOf, numberAt, propertiesOf, stringAt, stringsIn } from "../values/access";
import { toJson } from "../values/json";
import type { Json, Value } from "../values/value";
import { COMBINATORS, typesOf } from "./schema";
import { followRefs } from "./schema-refs";

const FORMAT_SAMPLES = new Map([
  ["date-time", "2027-01-31T09:30:00Z"],
  ["date", "2027-01-31"],
  ["time", "09:30:00Z"],
  ["duration", "PT1H"],
  ["email", "name@example.com"],
  ["hostname", "example.com"],
  ["uri", "https://example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

/** Recursion and fan-out end when a sample has this many values. */
const MOST_VALUES = 200;

/** A placeholder with only the required keys. It fits common constraints, but not a `pattern`. */
export function sampleOf(root: Value, schema: Value): Json {
  let left = MOST_VALUES;
  const sample = (written: Value): Json => {
    if (left-- <= 0) return null;
    const each = followRefs(root, written);
    const given = givenValue(each);
    if (given !== undefined) return given;
    const type = typesOf(each).find((name) => name !== "null") ?? typesOf(each)[0];
    const branch = COMBINATORS.flatMap((key) => itemsOf(get(each, key)))[0];
    if (type === undefined && branch) return sample(branch);
    if (type === "array") return repeat(numberAt(each, "minItems") ?? 0).map(() => sample(get(each, "items")));
    if (type !== "object" && propertiesOf(get(each, "properties")).length === 0) return scalarSample(type, each);
    const required = stringsIn(get(each, "required"));
    return Object.fromEntries(required.map(({ value: key }) => [key, sample(get(get(each, "properties"), key))]));
  };
  return sample(schema);
}

function givenValue(schema: Value): Json | undefined {
  const [example] = itemsOf(get(schema, "examples"));
  const [option] = itemsOf(get(schema, "enum"));
  const given = [get(schema, "const"), option, example, get(schema, "default")];
  return given
    .map((value) => (value && !isUnset(value) ? toJson(value) : undefined))
    .find((json) => json !== undefined);
}

function scalarSample(type: string | undefined, schema: Value): Json {
  if (type === "null") return null;
  if (type === "boolean") return true;
  if (type === "number" || type === "integer") {
    const lowest = numberAt(schema, "minimum") ?? (numberAt(schema, "exclusiveMinimum") ?? -Infinity) + 1;
    const highest = numberAt(schema, "maximum") ?? (numberAt(schema, "exclusiveMaximum") ?? Infinity) - 1;
    const inRange = lowest > highest ? (lowest + highest) / 2 : Math.min(Math.max(1, lowest), highest);
    return numberAt(schema, "multipleOf") ?? inRange;
  }
  const text = FORMAT_SAMPLES.get(stringAt(schema, "format") ?? "") ?? "example";
  return text.padEnd(repeat(numberAt(schema, "minLength") ?? 0).length, "x").slice(0, numberAt(schema, "maxLength"));
}

function repeat(count: number): unknown[] {
  return Array.from({ length: Math.min(count, MOST_VALUES) });
}
