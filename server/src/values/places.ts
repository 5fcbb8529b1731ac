import { distinctBy } from "../common/grouping";
import { get } from "./access";
import type { Span, Value } from "./value";

/** Names where a span starts. Two readings of one file give different objects for one place, but the same key. */
export function placeKey({ source, start }: Span): string {
  return `${start} ${source.uri}`;
}

/** One span for each place. */
export function distinctPlaces<T extends Span>(spans: T[]): T[] {
  return distinctBy(spans, placeKey);
}

/** Whether two tools come from one definition, whatever code has made of either. */
export function isSameTool(one: Value, other: Value): boolean {
  return ["name", "description"].some((key) => {
    const own = textsIn(get(one, key));
    return textsIn(get(other, key)).some((text) => own.includes(text));
  });
}

/** Whether code that was not followed has left nothing known of a schema's parameters. */
export function hidesParameters(schema: Value): boolean {
  if (schema.kind === "alternatives") return schema.options.some(({ value }) => hidesParameters(value));
  const properties = get(schema, "properties");
  return (
    properties.kind === "unknown" ||
    (properties.kind === "object" && properties.open === true && properties.properties.length === 0)
  );
}

function textsIn(value: Value): string[] {
  if (value.kind === "alternatives") return value.options.flatMap((option) => textsIn(option.value));
  return value.kind === "string" ? [placeKey(value)] : [];
}
