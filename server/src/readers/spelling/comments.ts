import type { TextEdit } from "../../values/edit";
import type { Source } from "../../values/source";
import type { Range } from "../../values/value";
import { endsLine, indentAt, lineStartAt, skipSpaces, startsLine } from "./lines";
import type { Page } from "./page";
import { lineEndOf } from "./style";

/** The offset of the comma that follows an entry, past white space and comments. */
export function commaAfter(source: Source, entry: Range): number | undefined {
  let offset = entry.end;
  for (;;) {
    while (/\s/.test(source.text[offset] ?? "")) offset++;
    if (source.text[offset] === ",") return offset;
    const comment = source.comments().find(({ start }) => start === offset);
    if (!comment) return undefined;
    offset = comment.end;
  }
}

/** The comments on lines of their own between an entry and the code before it. */
export function commentsAbove(source: Source, entry: Range): Range[] {
  const above: Range[] = [];
  let next = entry.start;
  for (const comment of source
    .comments()
    .filter(({ end }) => end <= entry.start)
    .reverse()) {
    if (source.text.slice(comment.end, next).trim() !== "" || !startsLine(source.text, comment.start)) break;
    above.unshift(comment);
    next = comment.start;
  }
  return above;
}

/** The comment that follows on the same line. */
export function commentAfter(source: Source, offset: number): Range | undefined {
  const next = skipSpaces(source.text, offset);
  return source.comments().find(({ start }) => start === next);
}

/** Between brackets any line may be broken, so the comments that an edit would wipe out stay in its place. */
export function keepingComments(edit: TextEdit, page: Page): TextEdit {
  const comments = commentsLostBy(edit, page);
  if (comments.length === 0) return edit;
  const { text } = page.source;
  const first = text.slice(edit.start, edit.end).search(/\S/);
  const newLine = lineEndOf(text) + indentAt(text, edit.start + first);
  const rest = edit.text || (endsLine(text, edit.end) ? "" : lineEndOf(text) + indentAt(text, edit.end));
  const separator = rest === "" || /^\r?\n/.test(rest) ? "" : newLine;
  return { ...edit, text: comments.map((comment) => newLine + comment).join("") + separator + rest };
}

/** A value may stand outside any bracket, so the comments that its replacement would wipe out go above its line. */
export function commentsAboveLine(edit: TextEdit, page: Page): TextEdit[] {
  const { text } = page.source;
  const start = lineStartAt(text, edit.start);
  const lines = commentsLostBy(edit, page).map((comment) => indentAt(text, edit.start) + comment + lineEndOf(text));
  return lines.length > 0 ? [{ start, end: start, text: lines.join("") }] : [];
}

function commentsLostBy(edit: TextEdit, { source, kept }: Page): string[] {
  if (edit.start === edit.end) return [];
  const within = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;
  const lost = source.comments().filter((each) => within(edit, each) && !kept.some((range) => within(range, each)));
  return lost.map(({ start, end }) => source.text.slice(start, end));
}
