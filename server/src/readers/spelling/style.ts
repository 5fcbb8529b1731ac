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
  const outnumbers = (pattern: RegExp, other: RegExp): boolean =>
    sample.search(pattern) >= 0 && count(pattern) > count(other);
  const isJson = !dialect.singleQuotes;
  return {
    lineEnd: !isJson || /\n[ \t]|[[{,]\r?\n/.test(sample) ? lineEndOf(text) : undefined,
    indentUnit: indentUnitOf(sample),
    quote: !isJson && outnumbers(/[:=,([{]\s*'/g, /[:=,([{]\s*"/g) ? "'" : '"',
    bareKeys: dialect.bareKey !== undefined && count(/[{,]\s*\w+\s*:/g) >= count(/[{,]\s*["']\w+["']\s*:/g),
    space: outnumbers(/":\S/g, /:\s/g) ? "" : " ",
    padding: outnumbers(/\{["'\w]/g, /\{ ["'\w]/g) || (!isJson && !dialect.bareKey) ? "" : " ",
    shortOnOneLine: !isJson || /\{ ?"[^\n]*\}/.test(sample),
    trailingCommas: /,\s*\n\s*[\]})]/.test(sample),
  };
}

export function lineEndOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** What the first line that opens a bracket adds to the next line's indentation. */
function indentUnitOf(sample: string): string {
  const nested = /\n([ \t]*)(?![ \t])[^\n]*[[{(]\r?\n\1([ \t]+)\S/.exec(sample);
  return nested?.[2] ?? /\n([ \t]+)\S/.exec(sample)?.[1] ?? "  ";
}
