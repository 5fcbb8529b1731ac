import { type JSONVisitor, type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { hasRoomFor, MAX_DEPTH, noRoom, tooDeep } from "../../values/limits";
import type { SyntaxProblem } from "../../values/reading";
import type { Source } from "../../values/source";
import type { ArrayValue, ObjectValue, Property, Range, ScalarValue, Value } from "../../values/value";

export interface ParsedJson {
  roots: Value[];
  comments: Range[];
  syntaxErrors: SyntaxProblem[];
  /** Containers whose text holds more than their entries: a syntax error, or a key that a later one overrides. */
  irregular: Set<Value>;
}

const MAX_SYNTAX_ERRORS = 20;

export function emptyParse(): ParsedJson {
  return { roots: [], comments: [], syntaxErrors: [], irregular: new Set() };
}

/** Adds one JSON text to `parsed`. `base` is where that text starts in the source. */
export function parseJson(text: string, base: number, source: Source, parsed: ParsedJson, maxDepth = MAX_DEPTH): void {
  const open: (ObjectValue | ArrayValue)[] = [];
  let container: ObjectValue | ArrayValue | undefined;
  let pending: Property | undefined;
  const placeholder: Value = { kind: "unknown", source, start: base, end: base };

  let count = 0;
  const add = (value: Value): void => {
    if (!hasRoomFor(++count)) throw noRoom();
    if (!container) parsed.roots.push(value);
    else if (container.kind === "array") container.items.push(value);
    else if (pending) {
      pending.value = value;
      pending.valueStart = value.start;
      pending.end = value.end;
      pending = undefined;
    }
  };
  const enter = (value: ObjectValue | ArrayValue): void => {
    add(value);
    if (open.push(value) > maxDepth) throw tooDeep();
    container = value;
  };
  const leave = (offset: number, length: number): void => {
    const closed = open.pop();
    container = open[open.length - 1];
    pending = undefined;
    if (!closed) return;
    closed.end = base + offset + length;
    if (closed.kind === "object" && dropOverridden(closed)) parsed.irregular.add(closed);
    const holder = container?.kind === "object" ? container.properties[container.properties.length - 1] : undefined;
    if (holder?.value === closed) holder.end = closed.end;
  };

  const visitor: JSONVisitor = {
    onObjectBegin: (offset) =>
      enter({ kind: "object", source, start: base + offset, end: 0, properties: [], open: false }),
    onArrayBegin: (offset) => enter({ kind: "array", source, start: base + offset, end: 0, items: [] }),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty: (key, offset, length) => {
      const start = base + offset;
      const end = start + length;
      pending = { kind: "property", source, start, end, key, keyEnd: end, valueStart: end, value: placeholder };
      if (container?.kind === "object") container.properties.push(pending);
    },
    onLiteralValue: (value: ScalarValue["value"], offset, length) => {
      const kind = value === null ? "null" : typeof value;
      add({ kind, source, start: base + offset, end: base + offset + length, value } as ScalarValue);
    },
    onComment: (offset, length) => parsed.comments.push({ start: base + offset, end: base + offset + length }),
    onError: (code, offset, length) => {
      // The scanner runs one past the end in a comment that is not closed.
      const range = { start: base + offset, end: base + Math.min(offset + length, text.length) };
      if (parsed.syntaxErrors.length < MAX_SYNTAX_ERRORS)
        parsed.syntaxErrors.push({ ...range, message: describe(code) });
      if (!container) return;
      parsed.irregular.add(container);
      if (container.kind === "object") container.open = true;
      else container.items.push({ kind: "unknown", gap: true, source, start: range.start, end: range.start });
    },
  };
  visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
}

/** The last of two equal keys wins, as in `JSON.parse`. Says whether there were any. */
function dropOverridden(object: ObjectValue): boolean {
  const { properties } = object;
  if (properties.length <= 8 && !hasRepeatedKey(properties)) return false;
  const last = new Map(properties.map((property) => [property.key, property]));
  object.properties = properties.filter((property) => last.get(property.key) === property);
  return last.size < properties.length;
}

function hasRepeatedKey(properties: Property[]): boolean {
  for (let later = 1; later < properties.length; later++)
    for (let earlier = 0; earlier < later; earlier++)
      if (properties[earlier]?.key === properties[later]?.key) return true;
  return false;
}

/** `CloseBraceExpected` becomes `Close brace expected.` */
function describe(code: ParseErrorCode): string {
  return `${printParseErrorCode(code).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}.`;
}
