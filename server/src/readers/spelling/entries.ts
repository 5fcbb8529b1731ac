import type { TextEdit } from "../../values/edit";
import type { Range } from "../../values/value";
import { commaAfter, commentAfter, commentsAbove } from "./comments";
import type { Literal } from "./dialect";
import { joinEntries } from "./draft";
import { breakBefore, endsLine, indentAt, skipSpaces, skipSpacesBack, startsLine } from "./lines";
import type { Page } from "./page";
import { lineEndOf } from "./style";

/** All that one batch of edits does to the entries of one literal. Commas can only be settled for all at once. */
export interface EntryChanges {
  literal: Literal;
  /** By index: the text that goes, which for a moved entry includes its comments. */
  removals: Map<number, Range>;
  additions: Addition[];
}

export interface Addition {
  /** The index of the entry that it precedes, or the number of entries. */
  before: number;
  spell(indent: string): string;
  above?: string[];
  after?: string;
}

export function spellEntryChanges(changes: EntryChanges, page: Page): TextEdit[] {
  const { literal, removals } = changes;
  const additions = changes.additions.toSorted((first, second) => first.before - second.before);
  const lastKept = literal.entries.findLastIndex((_, index) => !removals.has(index));
  const lastEntry = literal.entries.at(-1);
  const anchor = literal.entries[lastKept];
  if (!anchor || !lastEntry) return [refill(literal, additions, page)];

  const trailingComma = commaAfter(page.source, lastEntry) !== undefined;
  const appended = additions.filter(({ before }) => before > lastKept);
  const edits = settleComma(anchor, trailingComma || appended.length > 0, page);
  if (appended.length > 0) edits.push(append(anchor, appended, trailingComma, page));
  for (const addition of additions.filter(({ before }) => before <= lastKept)) {
    const next = literal.entries.find((_, index) => index >= addition.before && !removals.has(index)) ?? anchor;
    edits.push(prepend(next, addition, page));
  }
  for (const [index, range] of removals) {
    const isTail = index > lastKept;
    edits.push(erase(isTail && additions.length === 0 ? withLineBreak(range, literal, page) : range, isTail, page));
  }
  return edits;
}

/** The entry with its comma. */
export function withComma(entry: Range, page: Page): Range {
  return { start: entry.start, end: (commaAfter(page.source, entry) ?? entry.end - 1) + 1 };
}

function settleComma(entry: Range, wanted: boolean, page: Page): TextEdit[] {
  const comma = commaAfter(page.source, entry);
  if (wanted) return comma === undefined ? [{ start: entry.end, end: entry.end, text: "," }] : [];
  return comma === undefined ? [] : [{ start: comma, end: comma + 1, text: "" }];
}

/** A last entry that shares its line with the closing bracket lets that move up, unless into a comment. */
function withLineBreak(range: Range, literal: Literal, { source }: Page): Range {
  const { text } = source;
  if (!startsLine(text, range.start) || skipSpaces(text, range.end) !== literal.end - 1) return range;
  const isCommented = source.comments().some(({ start }) => literal.start < start && start < literal.end);
  return isCommented ? range : { start: breakBefore(text, range.start), end: range.end };
}

function erase({ start, end }: Range, isTail: boolean, { source: { text } }: Page): TextEdit {
  if (startsLine(text, start) && endsLine(text, end))
    return { start: breakBefore(text, start), end: skipSpaces(text, end), text: "" };
  const spacesBefore = isTail && !startsLine(text, start);
  return spacesBefore
    ? { start: skipSpacesBack(text, start), end, text: "" }
    : { start, end: isTail ? end : skipSpaces(text, end), text: "" };
}

function prepend(next: Range, addition: Addition, page: Page): TextEdit {
  const { text } = page.source;
  const indent = indentAt(text, next.start);
  const newLine = lineEndOf(text) + indent;
  const start = commentsAbove(page.source, next)[0]?.start ?? next.start;
  const separator = startsLine(text, start) || addition.after ? newLine : page.style.space;
  return { start, end: start, text: spellAddition(addition, ",", indent, newLine) + separator };
}

function append(last: Range, additions: Addition[], trailingComma: boolean, page: Page): TextEdit {
  const { text } = page.source;
  const indent = indentAt(text, last.start);
  const newLine = lineEndOf(text) + indent;
  const { end } = withComma(last, page);
  const comment = commentAfter(page.source, end);
  const start = comment?.end ?? end;
  const ownLines = startsLine(text, last.start) || comment || additions.some(hasComments);
  const entries = additions.map((addition, index) => {
    const comma = trailingComma || index < additions.length - 1 ? "," : "";
    return (ownLines ? newLine : page.style.space) + spellAddition(addition, comma, indent, newLine);
  });
  const closing = additions.at(-1)?.after && !endsLine(text, start) ? newLine : "";
  return { start, end: start, text: entries.join("") + closing };
}

/** No entry stays, so all that is between the brackets is written anew. */
function refill(literal: Literal, additions: Addition[], page: Page): TextEdit {
  const { text } = page.source;
  const indent = indentAt(text, literal.start);
  const inner = indent + page.style.indentUnit;
  const entries = additions.map(({ spell, above = [], after, before }) =>
    spellAddition({ spell, before, above: after ? [...above, after] : above }, "", inner, lineEndOf(text) + inner),
  );
  const padding = text[literal.start] === "{" ? page.style.padding : "";
  return { start: literal.start + 1, end: literal.end - 1, text: joinEntries(entries, padding, indent, page) };
}

function spellAddition({ spell, above = [], after }: Addition, comma: string, indent: string, newLine: string): string {
  return [...above, spell(indent) + comma + (after ? ` ${after}` : "")].join(newLine);
}

function hasComments({ above = [], after }: Addition): boolean {
  return above.length > 0 || after !== undefined;
}
