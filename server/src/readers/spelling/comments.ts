import type { TextEdit } from "../../values/edit";
import type { Source } from "../../values/source";
import type { Range } from "../../values/value";
import { indentAt, lineStartAt, skipSpaces, startsLine } from "./lines";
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

/** Puts the comments that an edit would wipe out on lines of their own above it. */
export function rescueComments(edit: TextEdit, { source, kept }: Page): TextEdit[] {
  if (edit.start === edit.end) return [];
  const within = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;
  const lost = source.comments().filter((each) => within(edit, each) && !kept.some((range) => within(range, each)));
  if (lost.length === 0) return [];
  const { text } = source;
  const lineEnd = lineEndOf(text);
  const comments = lost.map(({ start, end }) => text.slice(start, end));
  if (/^\r?\n/.test(text.slice(edit.start, edit.start + 2))) {
    const indent = /^\s*?\n([ \t]*)/.exec(text.slice(edit.start, edit.end))?.[1] ?? "";
    return [{ start: edit.start, end: edit.start, text: comments.map((each) => lineEnd + indent + each).join("") }];
  }
  const start = lineStartAt(text, edit.start);
  const indent = indentAt(text, edit.start);
  return [{ start, end: start, text: comments.map((each) => indent + each + lineEnd).join("") }];
}
