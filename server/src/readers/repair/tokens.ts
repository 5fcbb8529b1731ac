import type { Syntax } from "./syntax";

export type TokenKind =
  "opener" | "closer" | "comma" | "colon" | "string" | "open string" | "word" | "comment" | "other" | "end";

const PUNCTUATION: Record<string, TokenKind | undefined> = {
  "{": "opener",
  "[": "opener",
  "(": "opener",
  "}": "closer",
  "]": "closer",
  ")": "closer",
  ",": "comma",
  ":": "colon",
};

const LINE_REST = /[^\r\n]*/y;
const REGULAR_EXPRESSION = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\//y;
/** A quote with the name behind it, which is all that a string can be trusted to hold when it has no end of its own. */
const QUOTED_NAME = /["'`]+[\w.-]*/y;

/** Steps through any text without allocating, so that a megabyte costs a few milliseconds. */
export class Tokens {
  kind: TokenKind = "other";
  start = 0;
  end = 0;
  /** Where the token's line starts, and how far it is indented. */
  lineStart = 0;
  indent = 0;
  startsLine = false;
  /** The token before this one, comments aside. */
  previousKind: TokenKind = "other";
  previousStart = 0;
  previousEnd = 0;
  /** The next line feed at or after the last string's start. */
  private lineEnd = -1;

  constructor(
    readonly text: string,
    readonly syntax: Syntax,
  ) {}

  next(): TokenKind {
    const { text } = this;
    if (this.kind !== "comment") {
      this.previousKind = this.kind;
      this.previousStart = this.start;
      this.previousEnd = this.end;
      this.startsLine = this.end === 0;
    }
    let at = this.end;
    for (let code = text.charCodeAt(at); code <= 32 || code === 0xfeff; code = text.charCodeAt(++at)) {
      if (code !== 10) continue;
      this.lineStart = at + 1;
      this.startsLine = true;
    }
    if (this.lineStart >= this.end) this.indent = at - this.lineStart;
    this.start = at;
    this.end = at + 1;
    this.kind = this.read(text.charAt(at));
    return this.kind;
  }

  /** Takes the current token to end here, and to be of this kind. */
  cut(kind: TokenKind, end: number): TokenKind {
    this.kind = kind;
    this.end = end;
    return kind;
  }

  private read(character: string): TokenKind {
    const { text, syntax, start } = this;
    if (character === "") return this.cut("end", text.length);
    if (syntax.quotes.includes(character)) return this.readString(character);
    const punctuation = PUNCTUATION[character];
    if (punctuation) return punctuation;
    if (isWordCode(text.charCodeAt(start))) {
      while (isWordCode(text.charCodeAt(this.end))) this.end++;
      return "word";
    }
    if (text.startsWith(syntax.lineComment, start)) return this.cut("comment", matchEnd(LINE_REST, text, start));
    if (syntax.blockComments && text.startsWith("/*", start))
      return this.cut("comment", indexOrEnd(text, "*/", start + 2) + 2);
    if (syntax.script && character === "/" && "(,=:[!&|?".includes(text.charAt(this.previousEnd - 1)))
      return this.cut("other", Math.max(this.end, matchEnd(REGULAR_EXPRESSION, text, start)));
    return "other";
  }

  private readString(quote: string): TokenKind {
    const { text, syntax, start } = this;
    if (this.lineEnd < start) this.lineEnd = indexOrEnd(text, "\n", start);
    const long = syntax.longQuotes.find((each) => text.startsWith(each, start));
    const close = long && syntax.script ? templateEnd(text, start + 1) : unescaped(text, long ?? quote, start);
    const end = close + (long ?? quote).length;
    const closes = close < (long ? text.length : this.lineEnd);
    if (closes && !opensString(text, close, end, close > this.lineEnd)) return this.cut("string", end);
    if (close < this.lineEnd) return this.cut("open string", matchEnd(QUOTED_NAME, text, start));
    return this.cut("open string", openStringEnd(text, start, this.lineEnd));
  }
}

export function matchEnd(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : start;
}

export function indexOrEnd(text: string, sought: string, from: number): number {
  const index = text.indexOf(sought, from);
  return index < 0 ? text.length : index;
}

/** Letters of any script, digits, `_` and `$`. */
function isWordCode(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36 || code > 127;
}

/** What surrounds a quote can show that it is not the end of one string but the start of the next. */
function opensString(text: string, start: number, end: number, onLaterLine: boolean): boolean {
  if (isWordCode(text.charCodeAt(end))) return true;
  return onLaterLine && /(?:\(|[=:] )$/.test(text.slice(start - 2, start)) && !/[,;)\]}.]/.test(text.charAt(end));
}

/** Where the string that opens at `start` meets its delimiter again. */
function unescaped(text: string, delimiter: string, start: number): number {
  for (let from = start + delimiter.length; ; ) {
    const index = indexOrEnd(text, delimiter, from);
    let slashes = 0;
    while (text.charCodeAt(index - slashes - 1) === 92) slashes++;
    if (slashes % 2 === 0 || index === text.length) return index;
    from = index + 1;
  }
}

function templateEnd(text: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === "`" && depth === 0) return at;
    else if (character === "{" && (depth > 0 || text[at - 1] === "$")) depth++;
    else if (character === "}" && depth > 0) depth--;
  }
  return text.length;
}

/** Brackets and a comma at the end of the line were there before the quote, unless the string opens them itself. */
function openStringEnd(text: string, start: number, lineEnd: number): number {
  let end = lineEnd;
  while (end > start + 1 && " \t\r,;)]}".includes(text.charAt(end - 1))) end--;
  return /[([{]/.test(text.slice(start, end)) ? lineEnd : end;
}
