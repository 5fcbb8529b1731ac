import type { Reader } from "../../readers/reader";
import { advance, type Frame, topFrame } from "../../readers/repair/nesting";
import type { Syntax } from "../../readers/repair/syntax";
import { indexOrEnd, Tokens } from "../../readers/repair/tokens";
import { applyTextEdits } from "../../values/text-edits";
import type { Range } from "../../values/value";

/** Shorter texts are read whole in about a millisecond. */
const LONG_TEXT = 100_000;
/** How many messages are kept at each end of a conversation, and on each side of the cursor. */
const NEAR = 20;

/**
 * A long data file without the parts that have no bearing on completion: other lines of a batch, and far-off messages.
 * Parsing those would take most of the time. Undefined when there are none.
 */
export function excerptOf(
  text: string,
  offset: number,
  reader: Reader,
  syntax: Syntax,
): { text: string; offset: number } | undefined {
  if (text.length < LONG_TEXT || !syntax.data) return undefined;
  const dropped = reader.lineByLine ? otherLines(text, offset) : farMessages(text, offset, syntax);
  if (dropped.length === 0) return undefined;
  const shift = dropped.reduce((sum, { start, end }) => sum + (end <= offset ? end - start : 0), 0);
  const edits = dropped.map((range) => ({ ...range, text: "" }));
  return { text: applyTextEdits(text, edits), offset: offset - shift };
}

function otherLines(text: string, offset: number): Range[] {
  return [
    { start: 0, end: text.slice(0, offset).lastIndexOf("\n") + 1 },
    { start: indexOrEnd(text, "\n", offset), end: text.length },
  ];
}

function farMessages(text: string, offset: number, syntax: Syntax): Range[] {
  // Such a block declares a tool, wherever it stands.
  if (text.includes('"tool_addition"')) return [];
  const commas = commasOfLongestConversation(text, syntax);
  const here = commas.findLastIndex((comma) => comma < offset);
  const between = (first: number, last: number): Range[] =>
    first < last ? [{ start: commas[first] ?? 0, end: commas[last] ?? 0 }] : [];
  return [...between(NEAR, here - NEAR), ...between(Math.max(here, 0) + NEAR, commas.length - NEAR)];
}

function commasOfLongestConversation(text: string, syntax: Syntax): number[] {
  const tokens = new Tokens(text, syntax);
  let longest: number[] = [];
  let commas: number[] = [];
  let conversation: Frame | undefined;
  for (let frame = topFrame(); tokens.next() !== "end"; frame = advance(frame, tokens)) {
    if (tokens.kind !== "comma" || frame.bracket !== "[") continue;
    if (frame !== conversation) {
      if (!text.startsWith('"messages"', frame.parent?.entryStart)) continue;
      conversation = frame;
      commas = [];
    }
    if (commas.push(tokens.start) > longest.length) longest = commas;
  }
  return longest;
}
