import { NO_SOURCE } from "./source";
import type {
  AbsentValue,
  JsonType,
  KnownValue,
  ObjectValue,
  Property,
  Range,
  Span,
  StringValue,
  UnknownValue,
  Value,
} from "./value";

export const ABSENT: AbsentValue = { kind: "absent", source: NO_SOURCE, start: 0, end: 0 };
export const UNKNOWN: UnknownValue = { kind: "unknown", source: NO_SOURCE, start: 0, end: 0 };

/** The value under a key: `ABSENT` only when it is surely not there, `UNKNOWN` when the text cannot tell. */
export function get(value: Value, key: string): Value {
  if (value.kind !== "object") return isUncertain(value) ? UNKNOWN : ABSENT;
  return entryOf(value, key)?.value ?? (value.open ? UNKNOWN : ABSENT);
}

export function getPath(value: Value, ...keys: string[]): Value {
  return keys.reduce(get, value);
}

/** The entry under a key, when the key is written on every path through the code. */
export function propertyOf(value: Value, key: string): Property | undefined {
  const property = value.kind === "object" ? entryOf(value, key) : undefined;
  return property && !isGap(property.value) ? property : undefined;
}

/** The entries that are written on every path through the code. */
export function propertiesOf(value: Value): Property[] {
  return value.kind === "object" ? value.properties.filter((property) => !isGap(property.value)) : [];
}

export function keysOf(value: Value): string[] {
  return propertiesOf(value).map(({ key }) => key);
}

/** The items of an array, unknown ones and gaps included. What cannot be read counts as one gap. */
export function itemsOf(value: Value): Value[] {
  if (value.kind === "array") return value.items;
  return isUncertain(value) ? [{ kind: "unknown", gap: true, ...spanOf(value) }] : [];
}

/** The known strings in an array. */
export function stringsIn(value: Value): StringValue[] {
  return itemsOf(value).filter((item) => item.kind === "string");
}

export function textsIn(value: Value): string[] {
  return stringsIn(value).map((item) => item.value);
}

export function stringAt(value: Value, key: string): string | undefined {
  const found = get(value, key);
  return found.kind === "string" ? found.value : undefined;
}

export function numberAt(value: Value, key: string): number | undefined {
  const found = get(value, key);
  return found.kind === "number" ? found.value : undefined;
}

export function objectAt(value: Value, key: string): ObjectValue | undefined {
  const found = get(value, key);
  return found.kind === "object" ? found : undefined;
}

/** Reads a switch that is off unless set: undefined when the text cannot tell. */
export function flagAt(value: Value, key: string): boolean | undefined {
  const found = get(value, key);
  return isUncertain(found) ? undefined : found.kind === "boolean" && found.value;
}

export function isKnown(value: Value): value is KnownValue {
  return value.kind !== "absent" && !isUncertain(value);
}

export function isUncertain(value: Value): boolean {
  return value.kind === "unknown" || value.kind === "alternatives";
}

export function isGap(value: Value): boolean {
  return value.kind === "unknown" && value.gap === true;
}

/** Surely absent or null, which most optional fields treat alike. */
export function isUnset(value: Value): boolean {
  return value.kind === "absent" || value.kind === "null";
}

/** Surely there and not null, even if its content is unknown. */
export function isSet(value: Value): boolean {
  const type = typeOf(value);
  return type !== undefined && type !== "null";
}

/** The JSON type, when the value is surely there and the text decides its type. */
export function typeOf(value: Value): JsonType | undefined {
  if (value.kind === "unknown") return value.gap ? undefined : value.type;
  return value.kind === "absent" || value.kind === "alternatives" ? undefined : value.kind;
}

export function spanOf({ source, start, end }: Span): Span {
  return { source, start, end };
}

export function keySpan({ source, start, keyEnd }: Span & { keyEnd: number }): Span {
  return { source, start, end: keyEnd };
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.source === inner.source && covers(outer, inner);
}

export function covers(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The entry under a key, even one that only some paths write. The hottest loop there is, hence the index. */
export function entryOf({ properties }: ObjectValue, key: string): Property | undefined {
  for (let index = 0; index < properties.length; index++) if (properties[index]?.key === key) return properties[index];
  return undefined;
}
