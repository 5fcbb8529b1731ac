import { distance } from "fastest-levenshtein";
import { shortened } from "../common/text";

const LONGEST_QUOTE = 60;
/** A longer text is no slip for any name, and comparing it would take much memory. */
export const LONGEST_NAME = 1000;

/** A user's text in quotes, on one line and cut to a readable length. */
export function quote(text: string): string {
  return JSON.stringify(shortened(text, LONGEST_QUOTE));
}

/** `"a", "b" or "c"`. */
export function quoteList(texts: readonly string[], conjunction: "or" | "and" = "or"): string {
  const quoted = texts.map(quote);
  return quoted.length < 2 ? quoted.join("") : `${quoted.slice(0, -1).join(", ")} ${conjunction} ${quoted.at(-1)}`;
}

/** The candidate that `written` is most likely a slip for. Case and separators do not count. */
export function nearMiss(written: string, candidates: Iterable<string>): string | undefined {
  if (written.length > LONGEST_NAME) return undefined;
  const folded = fold(written);
  let best: string | undefined;
  let limit = folded.length < 4 ? 0 : folded.length < 8 ? 1 : 2;
  for (const candidate of candidates) {
    const other = fold(candidate);
    const gap = Math.abs(other.length - folded.length) > limit ? Infinity : distance(folded, other);
    if (gap > limit) continue;
    best = candidate;
    limit = gap - 1;
  }
  return best;
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[-_.\s]/g, "");
}
