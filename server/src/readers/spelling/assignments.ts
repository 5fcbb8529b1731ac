import type { TextEdit } from "../../values/edit";
import type { Property } from "../../values/value";
import { breakBefore, endsLine, indentAt, lineStartAt, skipSpaces } from "./lines";
import { type Page, unspellable } from "./page";

const OWNER = /^[ \t]*[\w$.]*(\.|\[)$/;
const CODE = /^[ \t]*(?![#/*])(?=\S)/;

/** Removes the line that assigns a key, unless its block would be left empty. */
export function removeAssignment(property: Property, { source: { text } }: Page): TextEdit {
  const start = lineStartAt(text, property.start);
  const end = text[property.end] === ";" ? property.end + 1 : property.end;
  const indent = indentAt(text, property.start);
  const lead = text.slice(start, property.start);
  if (start === 0 || !(lead === indent || OWNER.test(lead)) || !endsLine(text, end)) unspellable();
  const neighbours = [text.slice(0, start).trimEnd().split("\n").at(-1), /\n(.*\S)/.exec(text.slice(end))?.[1]];
  if (!neighbours.some((line = "") => CODE.exec(line)?.[0] === indent)) unspellable();
  return { start: breakBefore(text, start), end: skipSpaces(text, end), text: "" };
}
