import type { TextEdit } from "./edit";

/** Sorts edits and joins those that touch. Undefined when two overlap; a repeated replacement counts once. */
export function mergeTextEdits(edits: TextEdit[]): TextEdit[] | undefined {
  const merged: TextEdit[] = [];
  let previous: TextEdit | undefined;
  for (const edit of edits.toSorted((first, second) => first.start - second.start || first.end - second.end)) {
    if (previous && isSameReplacement(previous, edit)) continue;
    previous = edit;
    const last = merged.at(-1);
    if (!last || last.end < edit.start) merged.push(edit);
    else if (last.end > edit.start) return undefined;
    else merged[merged.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
  }
  return merged;
}

/** The edits must be sorted and must not overlap. */
export function applyTextEdits(text: string, edits: TextEdit[]): string {
  let result = "";
  let offset = 0;
  for (const edit of edits) {
    result += text.slice(offset, edit.start) + edit.text;
    offset = edit.end;
  }
  return result + text.slice(offset);
}

/** The one stretch outside which two texts are the same. */
export function differenceOf(old: string, text: string): { start: number; oldEnd: number; newEnd: number } {
  const shorter = Math.min(old.length, text.length);
  const start = sharedLength(shorter, (from, to) => old.slice(from, to) === text.slice(from, to));
  const fromEnd = (of: string, from: number, to: number): string => of.slice(of.length - to, of.length - from);
  const tail = sharedLength(shorter - start, (from, to) => fromEnd(old, from, to) === fromEnd(text, from, to));
  return { start, oldEnd: old.length - tail, newEnd: text.length - tail };
}

/** By halving, since the engine compares whole slices far faster than a loop compares characters. */
function sharedLength(limit: number, isSame: (from: number, to: number) => boolean): number {
  let shared = 0;
  for (let most = limit; shared < most; ) {
    const middle = Math.ceil((shared + most) / 2);
    if (isSame(shared, middle)) shared = middle;
    else most = middle - 1;
  }
  return shared;
}

function isSameReplacement(first: TextEdit, second: TextEdit): boolean {
  return (
    first.start < first.end && first.start === second.start && first.end === second.end && first.text === second.text
  );
}
