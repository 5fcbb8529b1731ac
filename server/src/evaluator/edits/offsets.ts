import { differenceOf } from "../../values/text-edits";
import type { Range } from "../../values/value";

const FIELDS = new Set(["start", "end", "keyEnd", "valueStart"]);

export function isOffsetField(field: string): boolean {
  return FIELDS.has(field);
}

/** Whole lines that differ between the evaluated text and a later one. */
export interface Change {
  old: Range;
  now: Range;
}

/** Adds the edit from `previous` to `text`, so that edits in two places do not count as one of all between. */
export function withEdit(changes: Change[], previous: string, text: string): Change[] {
  const { start, oldEnd, newEnd } = differenceOf(previous, text);
  const lineEnd = previous.indexOf("\n", oldEnd);
  const lines = { start: previous.lastIndexOf("\n", start - 1) + 1, end: lineEnd < 0 ? previous.length : lineEnd };
  const before = changes.filter(({ now }) => now.end < lines.start);
  const after = changes.filter(({ now }) => now.start > lines.end);
  const met = changes.slice(before.length, changes.length - after.length);
  const from = Math.min(start, lines.start, met[0]?.now.start ?? Infinity);
  const to = Math.max(lines.end, met.at(-1)?.now.end ?? 0);
  const growth = newEnd - oldEnd;
  const merged = {
    old: { start: from - shiftBehind(before.at(-1)), end: to - shiftBehind(met.at(-1) ?? before.at(-1)) },
    now: { start: from, end: to + growth },
  };
  const moved = after.map(({ old, now }) => ({ old, now: { start: now.start + growth, end: now.end + growth } }));
  return [...before, merged, ...moved];
}

function shiftBehind(change: Change | undefined): number {
  return change ? change.now.end - change.old.end : 0;
}

/** Where the places of a text are after its changes. Inside the changed lines, only matched syntax can tell. */
export class Offsets {
  /** A node may end where the next starts, and the two may move apart. */
  private readonly starts = new Map<number, number>();
  private readonly ends = new Map<number, number>();

  constructor(readonly changes: Change[]) {}

  isTouched({ start, end }: Range, version: keyof Change): boolean {
    return this.changes.some((change) => end >= change[version].start && start <= change[version].end);
  }

  after(field: string, offset: number): number | undefined {
    return this.outside(offset) ?? this.matched(field).get(offset);
  }

  /** For a range that holds no change. */
  moved({ start, end }: Range): Range {
    const shift = shiftBehind(this.changes.findLast(({ old }) => old.end < start));
    return { start: start + shift, end: end + shift };
  }

  /** Gives whether the two offsets can be the same place, and notes that they are. */
  match(field: string, old: number, next: number): boolean {
    const expected = this.outside(old);
    if (expected === undefined) this.matched(field).set(old, next);
    return (expected ?? next) === next;
  }

  private outside(offset: number): number | undefined {
    const last = this.changes.findLast(({ old }) => old.start <= offset);
    return last && offset <= last.old.end ? undefined : offset + shiftBehind(last);
  }

  private matched(field: string): Map<number, number> {
    return field === "start" || field === "valueStart" ? this.starts : this.ends;
  }
}
