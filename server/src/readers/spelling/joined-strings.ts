import type { TextEdit } from "../../values/edit";
import type { StringValue } from "../../values/value";
import { spellString } from "./draft";
import { type Page, unspellable } from "./page";

const QUOTED = /\b[a-z]{1,2}(?=["'])|("""|'''|["'`])(?:\\.|(?!\1)[^\\])*\1/gis;
const HOLE = /\$?\{[^{}]*\}/g;
const HAS_HOLE = /^`.*\$\{|(^|[\s(+])r?fr?["'].*\{/is;

/** Its text holds names, as a template's does. Those may stand for other text at another time, so they have to stay. */
export function isJoined({ start, end }: StringValue, { source, dialect }: Page): boolean {
  if (!dialect.singleQuotes) return false;
  const written = source.text.slice(start, end);
  return HAS_HOLE.test(written) || /\w/.test(written.replace(QUOTED, ""));
}

/** Adds to the end of such a string, or changes one piece that stands between its quotes. */
export function editJoined({ start, end, value }: StringValue, wanted: string, page: Page): TextEdit {
  if (wanted.startsWith(value)) return { start: end, end, text: ` + ${spellString(wanted.slice(value.length), page)}` };
  let head = 0;
  while (value[head] === wanted[head]) head++;
  let tail = 0;
  while (head + tail < Math.min(value.length - 1, wanted.length) && value.at(-1 - tail) === wanted.at(-1 - tail))
    tail++;
  const piece = value.slice(head, value.length - tail);
  const text = wanted.slice(head, wanted.length - tail);
  const offset = quotedTextOf(page.source.text.slice(start, end)).indexOf(piece);
  if (offset < 0 || value.indexOf(piece) !== value.lastIndexOf(piece) || !/^[\w-]*$/.test(text)) unspellable();
  return { start: start + offset, end: start + offset + piece.length, text };
}

/** The text with all that is code blanked out. */
function quotedTextOf(written: string): string {
  const blank = (code: string): string => "\0".repeat(code.length);
  let quoted = "";
  for (const { 0: token, 1: quote, index } of written.matchAll(QUOTED))
    if (quote)
      quoted =
        quoted.padEnd(index + quote.length, "\0") + token.slice(quote.length, -quote.length).replace(HOLE, blank);
  return quoted;
}
