import type { Dialect } from "./dialect";

/** The habits of the text around an edit. */
export interface Style {
  /** Undefined where the text is all on one line, and must stay so. */
  lineEnd: string | undefined;
  indentUnit: string;
  quote: '"' | "'";
  bareKeys: boolean;
  /** What follows a colon or a comma. */
  space: string;
  /** What stands just inside the braces of a one-line object. */
  padding: string;
  /** Whether short objects go on one line. */
  shortOnOneLine: boolean;
  trailingCommas: boolean;
}

const SAMPLE_RADIUS = 1000;

export function styleOf(text: string, dialect: Dialect, offset: number): Style {
  const sample = text.slice(Math.max(0, offset - SAMPLE_RADIUS), offset + SAMPLE_RADIUS);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const isJson = !dialect.singleQuotes;
  return {
    lineEnd: !isJson || /\n[ \t]|[[{,]\r?\n/.test(sample) ? lineEndOf(text) : undefined,
    indentUnit: indentUnitOf(sample),
    quote: !isJson && count(/[:=,([{]\s*'/g) > count(/[:=,([{]\s*"/g) ? "'" : '"',
    bareKeys: dialect.bareKey !== undefined && count(/[{,]\s*\w+\s*:/g) >= count(/[{,]\s*["']\w+["']\s*:/g),
    space: count(/":\S/g) > count(/:\s/g) ? "" : " ",
    padding: count(/\{["'\w]/g) > count(/\{ ["'\w]/g) || (!isJson && !dialect.bareKey) ? "" : " ",
    shortOnOneLine: !isJson || /\{ ?"[^\n]*\}/.test(sample),
    trailingCommas: /,\s*\n\s*[\]})]/.test(sample),
  };
}

export function lineEndOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** What the first line that opens a bracket adds to the next line's indentation. */
function indentUnitOf(sample: string): string {
  for (const [, outer = "", inner = ""] of sample.matchAll(/\n([ \t]*)[^\n]*[[{(]\r?(?=\n([ \t]*)\S)/g))
    if (inner.length > outer.length) return inner.slice(outer.length);
  return /\n([ \t]+)\S/.exec(sample)?.[1] ?? "  ";
}
