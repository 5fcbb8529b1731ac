import type { Range } from "../../values/value";

/** A string literal's prefix in lower case, and the range between its quotes. */
interface Quoted extends Range {
  prefix: string;
  quote: string;
}

const OPENING = /([a-z]{0,2})("""|'''|"|')/iy;
const ESCAPE = /\\(?:\n|[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[\\'"abfnrtv])/g;
/** A character by its name, and a backslash at which the parser loses track of a format string's braces. */
const UNREAD_ESCAPE = /\\N\{/;
const UNREAD_IN_FORMAT = /\\\{/;
const SHORT_ESCAPES: Record<string, string | undefined> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

export function quotedAt(text: string, { start, end }: Range): Quoted {
  OPENING.lastIndex = start;
  const [opening = "", prefix = "", quote = ""] = OPENING.exec(text) ?? [];
  return { start: start + opening.length, end: end - quote.length, prefix: prefix.toLowerCase(), quote };
}

/** The parser ends a string at the end of its line without complaint. */
export function isClosed(text: string, literal: Range): boolean {
  const { start, end, quote } = quotedAt(text, literal);
  return start <= end && text.startsWith(quote, end);
}

/** The characters that a stretch of a literal stands for. Undefined when they cannot be worked out. */
export function decode(written: string, prefix: string): string | undefined {
  const isFormat = prefix.includes("f");
  const lines = written.includes("\r") ? written.replace(/\r\n?/g, "\n") : written;
  const text = isFormat ? lines.replace(/([{}])\1/g, "$1") : lines;
  if (!text.includes("\\")) return text;
  if (isFormat && UNREAD_IN_FORMAT.test(text)) return undefined;
  if (prefix.includes("r")) return text;
  return UNREAD_ESCAPE.test(text) ? undefined : text.replace(ESCAPE, characterOf);
}

function characterOf(sequence: string): string {
  const letter = sequence.charAt(1);
  const isOctal = letter >= "0" && letter <= "7";
  return (
    SHORT_ESCAPES[letter] ?? String.fromCodePoint(Number.parseInt(sequence.slice(isOctal ? 1 : 2), isOctal ? 8 : 16))
  );
}
