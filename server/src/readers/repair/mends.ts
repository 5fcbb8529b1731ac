import type { TextEdit } from "../../values/edit";
import type { Range } from "../../values/value";
import { advance, closerOf, type Frame, leaves, startEntry, startsEntryIn, topFrame } from "./nesting";
import type { Syntax } from "./syntax";
import { indexOrEnd, matchEnd, Tokens } from "./tokens";

interface Cut {
  start: number;
  lead: string;
}

/** A text with more errors than this is not being typed, and the search for evidence has to stay linear. */
const MOST_ERRORS = 100;
const WHITESPACE = /\s*/y;
const FEW_LINES = /(?:[^\n]*\n?){3}/y;
const OPENERS: Record<string, string> = { "}": "{", "]": "[", ")": "(" };

/**
 * Edits that take out unfinished entries and close unclosed brackets, leaving a hole in each literal that they touch.
 * Each is as long as what it replaces, but for one at the very end, so every offset stays where it is.
 */
export function mendsOf(text: string, syntax: Syntax, syntaxErrors: Range[]): TextEdit[] {
  const errors = syntaxErrors.slice(0, MOST_ERRORS);
  const unclosed = countUnclosed(new Tokens(text, syntax));
  const tokens = new Tokens(text, syntax);
  const mends: TextEdit[] = [];
  for (let frame = topFrame(); tokens.kind !== "end"; frame = advance(frame, tokens)) {
    if (tokens.next() === "comment") continue;
    const inner = frame;
    while (frame.parent && leaves(frame, tokens) && takeOne(unclosed, frame.bracket)) frame = frame.parent;
    if (inner === frame && !endsUnfinishedEntry(frame, tokens, errors)) continue;
    const mend = mendOf(inner, frame, tokens);
    while (mend && (mends.at(-1)?.start ?? -1) >= mend.start) mends.pop();
    if (mend && (mends.at(-1)?.end ?? 0) <= mend.start) mends.push(mend);
    startEntry(frame, mend?.end ?? tokens.start);
  }
  return mends;
}

/** By opening bracket, how many more there are of it than of its closer. */
function countUnclosed(tokens: Tokens): Map<string, number> {
  const counts = new Map<string, number>();
  for (let kind = tokens.next(); kind !== "end"; kind = tokens.next()) {
    if (kind !== "opener" && kind !== "closer") continue;
    const written = tokens.text.charAt(tokens.start);
    const bracket = OPENERS[written] ?? written;
    counts.set(bracket, (counts.get(bracket) ?? 0) + (kind === "opener" ? 1 : -1));
  }
  return counts;
}

function takeOne(counts: Map<string, number>, bracket: string): boolean {
  const count = counts.get(bracket) ?? 0;
  if (count > 0) counts.set(bracket, count - 1);
  return count > 0;
}

/** The look of an entry only raises the suspicion. The parser has to have stumbled there too. */
function endsUnfinishedEntry(frame: Frame, tokens: Tokens, errors: Range[]): boolean {
  if (!frame.list || frame.entryStart < 0) return false;
  const startsNext = frame.entryHasOpenString
    ? !isDelimiter(tokens)
    : tokens.indent <= frame.entryIndent && startsEntryIn(frame, tokens);
  const lacksComma = tokens.startsLine && startsNext;
  const lacksKey = frame.bracket === "{" && frame.valueStart < 0 && tokens.previousKind !== "closer";
  if (!lacksComma && !(isDelimiter(tokens) && (lacksKey || isCutShort(frame, tokens)))) return false;
  const reach = lacksComma || frame.entryHasOpenString ? reachOf(frame, tokens) : tokens.end;
  return errors.some(({ start }) => frame.entryStart <= start && start <= reach);
}

/** The parser notices within a few lines, unless a string that may span lines carries it further. */
function reachOf(frame: Frame, { text, syntax, start }: Tokens): number {
  const mayRunOn =
    frame.entryHasOpenString && syntax.longQuotes.some((quote) => text.slice(frame.entryStart, start).includes(quote));
  return mayRunOn ? text.length : matchEnd(FEW_LINES, text, start);
}

function isDelimiter({ kind }: Tokens): boolean {
  return kind === "comma" || kind === "closer";
}

function isCutShort(frame: Frame, { text, previousEnd }: Tokens): boolean {
  return frame.entryHasOpenString || ":=.?".includes(text.charAt(previousEnd - 1));
}

/** Closes the frames from `inner` up to `outer`, giving up as few entries as leave room for the brackets. */
function mendOf(inner: Frame, outer: Frame, tokens: Tokens): TextEdit | undefined {
  const { text, previousEnd } = tokens;
  if (inner === outer && !isDelimiter(tokens) && isWhole(inner, tokens))
    return { start: previousEnd, end: previousEnd + 1, text: "," };
  // Only inside brackets may the mend run on into the next line.
  const spaceEnd = matchEnd(WHITESPACE, text, previousEnd);
  const limit = outer.list ? spaceEnd : Math.min(spaceEnd, indexOrEnd(text, "\n", previousEnd));
  const takenEnd = tokens.kind === "comma" && outer.list ? tokens.end : previousEnd;
  const atEnd = tokens.kind === "end" && spaceEnd === text.length;
  let child: Frame | undefined;
  for (let frame: Frame | undefined = inner; frame && frame !== outer.parent; frame = frame.parent) {
    const closing = closingOf(frame, outer, tokens.syntax);
    for (const { start, lead } of cutsOf(frame, child, tokens)) {
      const mended = lead + closing;
      if (!atEnd && start + mended.length > Math.max(takenEnd, limit)) continue;
      const end = Math.min(Math.max(takenEnd, start + mended.length), text.length);
      return {
        start,
        end,
        text: mended + text.slice(start + mended.length, end).replace(/[^\r\n]+/g, ({ length }) => " ".repeat(length)),
      };
    }
    child = frame;
  }
  return undefined;
}

/** Where a mend may start in a frame, and what it has to begin with there. The one that keeps most comes first. */
function cutsOf(frame: Frame, child: Frame | undefined, tokens: Tokens): Cut[] {
  const { previousEnd } = tokens;
  if (!frame.list && !child) return [{ start: previousEnd, lead: "" }];
  if (!frame.list) return child?.list ? [{ start: child.start, lead: "_" }] : [];
  // Without this, the arguments that are given up would count as undefined.
  const lead = frame.bracket === "(" && tokens.syntax.script ? "..._," : "";
  const cuts: (Cut | false)[] = [
    frame.entryStart >= 0 && !child && isWhole(frame, tokens) && { start: previousEnd, lead: "," },
    // The key stays, since a request in a data file is recognised by its keys.
    frame.bracket === "{" && frame.valueStart >= 0 && { start: frame.valueStart, lead: "_," },
    // Right behind the comma: at the start of a line, a stray character would end a declaration.
    { start: frame.cut, lead },
    { start: frame.previousCut, lead },
  ];
  return cuts.filter((cut) => cut !== false);
}

/** An entry lacks no more than its comma when it has several lines, or when a shorter one is being added behind it. */
function isWhole(frame: Frame, tokens: Tokens): boolean {
  const { text, start, previousEnd } = tokens;
  if (isCutShort(frame, tokens) || !/\s/.test(text.charAt(previousEnd))) return false;
  if (indexOrEnd(text, "\n", frame.entryStart) < previousEnd) return true;
  if (!tokens.startsLine || isDelimiter(tokens) || tokens.kind === "end") return false;
  const nextLine = text.slice(start, indexOrEnd(text, "\n", start)).trimEnd();
  return (
    tokens.indent === frame.entryIndent && !/[,[{(]$/.test(nextLine) && nextLine.length < previousEnd - frame.entryStart
  );
}

function closingOf(frame: Frame, outer: Frame, syntax: Syntax): string {
  const hole = frame.list ? (syntax.holes[frame.bracket] ?? "") : "";
  if (frame === outer || !frame.parent) return hole;
  return hole + closerOf(frame) + (frame.parent.list ? "," : "") + closingOf(frame.parent, outer, syntax);
}
