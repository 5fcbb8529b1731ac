/** No indentation is this long, and the bound keeps edits in a minified file cheap. */
const LONGEST_LINE = 2000;

export function lineStartAt(text: string, offset: number): number {
  const from = Math.max(0, offset - LONGEST_LINE);
  const newline = text.slice(from, offset).lastIndexOf("\n");
  return from + newline + 1;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? "";
}

export function startsLine(text: string, offset: number): boolean {
  const start = skipSpacesBack(text, offset);
  return start === 0 || text[start - 1] === "\n";
}

export function endsLine(text: string, offset: number): boolean {
  return "\r\n".includes(text[skipSpaces(text, offset)] ?? "\n");
}

export function skipSpaces(text: string, offset: number): number {
  let end = offset;
  while (text[end] === " " || text[end] === "\t") end++;
  return end;
}

export function skipSpacesBack(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start;
}

/** The offset of the line break ahead of something that starts its line. */
export function breakBefore(text: string, offset: number): number {
  const newline = skipSpacesBack(text, offset) - 1;
  return text[newline - 1] === "\r" ? newline - 1 : newline;
}

/** Moves copied text to a new indentation, unless it may hold a string whose own lines would change. */
export function reindent(text: string, from: string, to: string): string {
  return /`|"""|'''|\\\r?\n/.test(text) ? text : text.replaceAll(`\n${from}`, `\n${to}`);
}
