import { firstIndexWhere } from "../../common/search";
import { hasRoomFor, MAX_DEPTH } from "../../values/limits";
import { differenceOf } from "../../values/text-edits";
import type { ArrayValue, ObjectValue, Property, Range, Value } from "../../values/value";
import { emptyParse, type ParsedJson, parseJson } from "./parse";

type Container = ObjectValue | ArrayValue;

/** How the text that was kept has moved. */
interface Shift {
  from: number;
  by: number;
}

/**
 * Parses only the entries that an edit touched, and moves the values behind them, which leaves `old` void. The values
 * keep their source, for the caller to renew. When those entries are not sound on their own, it changes nothing and gives undefined.
 */
export function reparseJson(old: ParsedJson, text: string): ParsedJson | undefined {
  const [root] = old.roots;
  if (!root || old.irregular.size > 0) return undefined;
  const { start, oldEnd, newEnd } = differenceOf(root.source.text, text);
  const chain = containersAround(root, { start, end: oldEnd });
  const container = chain.at(-1);
  if (!container) return undefined;
  const entries = entriesOf(container);
  const before = entries.slice(
    0,
    firstIndexWhere(entries, (entry) => entry.end >= start),
  );
  const after = entries.slice(firstIndexWhere(entries, (entry) => entry.start > oldEnd));
  const window = { start: before.at(-1)?.end ?? container.start + 1, end: after[0]?.start ?? container.end - 1 };
  const shift = { from: window.end, by: newEnd - oldEnd };

  // Stand-ins for the neighbours let the parser judge the commas.
  const [opening, standIn, closing] = container.kind === "object" ? ["{", '"":""', "}"] : ["[", '""', "]"];
  const head = opening + (before.length > 0 ? standIn : "");
  const tail = (after.length > 0 ? standIn.replace('"', '" ') : "") + closing;
  const part = emptyParse();
  const excerpt = head + text.slice(window.start, window.end + shift.by) + tail;
  parseJson(excerpt, window.start - head.length, root.source, part, MAX_DEPTH - chain.length + 1);
  const [parsed] = part.roots;
  if (part.syntaxErrors.length > 0 || part.irregular.size > 0 || !isContainer(parsed)) return undefined;
  const isWhole = parsed.end === window.end + shift.by + tail.length;
  const fresh = entriesOf(parsed).slice(before.length > 0 ? 1 : 0, after.length > 0 ? -1 : undefined);
  const merged = before.concat(fresh, after);
  const keys = container.kind === "object" ? (merged as Property[]).map(({ key }) => key) : [];
  // What was replaced still counts, until a full parse counts afresh.
  const size = old.size + part.size;
  if (!isWhole || new Set(keys).size < keys.length || !hasRoomFor(size)) return undefined;

  if (shift.by !== 0) move(root, shift);
  const moved = ({ start, end }: Range): Range => ({ start: start + shift.by, end: end + shift.by });
  const comments = [
    ...old.comments.filter(({ end }) => end <= window.start),
    ...part.comments,
    ...old.comments.filter(({ start }) => start >= window.end).map(moved),
  ];
  return { ...part, roots: [withEntriesAt(chain, merged)], comments, size };
}

/** From the root inwards, the containers whose brackets lie outside the range. */
function containersAround(root: Value, range: Range): Container[] {
  const holds = (value: Value): boolean => value.start < range.start && range.end < value.end;
  if (!isContainer(root) || !holds(root)) return [];
  const inner =
    root.kind === "array" ? root.items.find(holds) : root.properties.find(({ value }) => holds(value))?.value;
  return [root, ...(inner ? containersAround(inner, range) : [])];
}

function move(value: Value, shift: Shift): void {
  const { from, by } = shift;
  if (value.end <= from) return;
  if (value.start >= from) value.start += by;
  value.end += by;
  if (value.kind === "array") for (const item of value.items) move(item, shift);
  if (value.kind !== "object") return;
  for (const property of value.properties) {
    move(property.value, shift);
    property.valueStart = property.value.start;
    property.end = property.value.end;
    if (property.start < from) continue;
    property.start += by;
    property.keyEnd += by;
  }
}

/** The containers on the way are copied, since what was worked out about a value is remembered by its identity. */
function withEntriesAt([outer, ...inner]: Container[], entries: (Value | Property)[]): Value {
  const container = outer as Container;
  const [next] = inner;
  const renewed = (value: Value): Value => (value === next ? withEntriesAt(inner, entries) : value);
  if (container.kind === "array")
    return { ...container, items: next ? container.items.map(renewed) : (entries as Value[]) };
  const properties = next
    ? container.properties.map((each) => ({ ...each, value: renewed(each.value) }))
    : (entries as Property[]);
  return { ...container, properties };
}

function entriesOf(container: Container): (Value | Property)[] {
  return container.kind === "array" ? container.items : container.properties;
}

function isContainer(value: Value | undefined): value is Container {
  return value?.kind === "object" || value?.kind === "array";
}
