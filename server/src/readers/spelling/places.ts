import type { ArrayValue, ObjectValue, Property, Range, Span, Value } from "../../values/value";
import type { Literal } from "./dialect";
import { type Page, unspellable } from "./page";

/** Where a property or an item is written. */
export interface LiteralEntry {
  literal: Literal;
  index: number;
  entry: Range;
}

const KEY_AND_VALUE = /^["']?([\w$]+)["']?\s*(?:[:=]\s*(.*))?$/s;
const NOTHING = /^(undefined|(\w+\.)?(NOT_GIVEN|not_given|omit))$/;
const BEFORE_ITEM = /^[(\s]*$/;
const AFTER_ITEM = /^[)!\s]*((as|satisfies)\b.*)?$/s;

export function literalOf(container: ObjectValue | ArrayValue, page: Page): Literal {
  const literal = isOwn(container, page) && !container.derived && page.outline.literalAround(container.end - 1);
  const closed = "]})".includes(page.source.text[container.end - 1] ?? "?");
  return literal && closed && literal.end === container.end && literal.start >= container.start
    ? literal
    : unspellable();
}

/** Undefined for a property that an assignment makes. */
export function placeOfProperty(property: Property, page: Page): LiteralEntry | undefined {
  return placeOf(property, page, (entry) => entry.start === property.start);
}

/** Only an item of an array literal has a place: not one that is pushed or spread into it. */
export function placeOfItem(item: Value, page: Page): LiteralEntry {
  const span = item.slot ?? item;
  const { text } = page.source;
  const isEntry = ({ start, end }: Range): boolean =>
    start <= span.start &&
    span.end <= end &&
    !isSpreadEntry({ start, end }, page) &&
    BEFORE_ITEM.test(text.slice(start, span.start)) &&
    AFTER_ITEM.test(text.slice(span.end, end));
  const place = placeOf(span, page, isEntry);
  return place && text[place.literal.start] === "[" ? place : unspellable();
}

/** The entry that names a key which has no value here, or -1. One that gives it a value at other times has to stay. */
export function indexOfUnsetKey({ entries }: Literal, key: string, page: Page): number {
  return entries.findIndex((entry) => {
    const [, name, value = ""] = keyAndValueOf(entry, page);
    return name === key && (NOTHING.test(value) || unspellable());
  });
}

/** Taking one of them away would let the other one count. */
export function hasKeyTwice({ entries }: Literal, key: string, page: Page): boolean {
  return entries.filter((entry) => keyAndValueOf(entry, page)[1] === key).length > 1;
}

function keyAndValueOf({ start, end }: Range, { source }: Page): (string | undefined)[] {
  return KEY_AND_VALUE.exec(source.text.slice(start, Math.min(end, start + 200))) ?? [];
}

/** It is written in another literal than the object's own. */
export function isSpread(property: Property, object: ObjectValue, page: Page): boolean {
  if (!isOwn(property, page)) return true;
  const place = placeOfProperty(property, page);
  return place !== undefined && place.literal.end !== object.end;
}

export function isSpreadEntry({ start }: Range, { source }: Page): boolean {
  return source.text.startsWith("...", start) || source.text.startsWith("*", start);
}

export function isOwn(span: Span, page: Page): boolean {
  return span.source.uri === page.source.uri;
}

function placeOf(span: Span, page: Page, isEntry: (entry: Range) => boolean): LiteralEntry | undefined {
  const literal = isOwn(span, page) ? page.outline.literalAround(span.start) : undefined;
  const index = literal?.entries.findIndex(isEntry) ?? -1;
  const entry = literal?.entries[index];
  return literal && entry && { literal, index, entry };
}
