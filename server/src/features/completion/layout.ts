import { indentAt, skipSpaces, skipSpacesBack, startsLine } from "../../readers/spelling/lines";
import type { TextEdit } from "../../values/edit";
import type { Caret } from "./caret";

export interface LaidOut {
  text: string;
  /** Set when it opens up the list around it. These edits lie ahead of the caret, on its line. */
  spacing?: TextEdit[];
}

/** Gives the way to put several entries side by side at a caret. */
export function layoutAt(caret: Caret, text: string): (entries: string[]) => LaidOut {
  const indent = indentAt(text, caret.start);
  return startsLine(text, caret.start)
    ? (entries) => ({ text: entries.join(`,\n${indent}`) })
    : (entries) => inLine(entries, caret, text, indent);
}

/** Long entries open up a one-line list, so that each stands on a line of its own. */
function inLine(entries: string[], { start, listStart, endsList }: Caret, text: string, indent: string): LaidOut {
  const unit = /\n([ \t]+)/.exec(entries.join())?.[1]?.slice(indent.length);
  const isFirst = skipSpacesBack(text, start) === listStart + 1;
  const isOneLine = text[listStart] === "[" && !text.slice(listStart, start).includes("\n");
  if (!unit || !isOneLine || (isFirst && entries.length === 1)) return { text: entries.join(", ") };
  const newLine = `\n${indent}${unit}`;
  const lines = entries.map((entry) => newLine + entry.replaceAll("\n", `\n${unit}`)).join(",");
  const trailingComma = /,\n\s*[\]}]/.test(lines) ? "," : "";
  const spacing = [
    ...(isFirst ? [] : [{ start: listStart + 1, end: skipSpaces(text, listStart + 1), text: newLine }]),
    { start: skipSpacesBack(text, start), end: start, text: "" },
  ];
  return {
    text: endsList ? `${lines}${trailingComma}\n${indent}` : lines,
    spacing: spacing.filter((edit) => edit.start < edit.end || edit.text),
  };
}
