import type { Loop } from "../../evaluator/flow/state";
import type { ItemPick } from "../../evaluator/observer";
import { positionOf } from "../../evaluator/operations/iteration";
import { keyOf, originOf, parentOf } from "../../evaluator/terms/origins";
import { contentsOf, walk } from "../../evaluator/terms/provenance";
import { type Choice, type Item, type Opaque, type Term, textOf } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";

/** Which part of a reply an unknown is. */
export interface Trace {
  part: "reply" | "content" | "block" | "field" | "input" | "output" | "untraced";
  /** The calls whose reply it may come from, and when the latest of them was reached. */
  replies: string[];
  at: number;
  /** Content that was filtered: the type of block that is left, or `some`. */
  only?: string;
  pick?: ItemPick;
  field?: string;
  /** For a tool's output: the handler may throw, and nothing catches it. */
  unguarded?: boolean;
}

/** Overrides whatever an unknown would inherit from the terms that it may be. */
export const UNTRACED: Trace = { part: "untraced", replies: [], at: 0 };
/** The `field` of a reply's own id, which is not that of a block. */
export const REPLY_ID = "reply id";
const MAX_HELD = 40;

/** The trace that a term or a loop has itself. */
export function labelOf(labelled: Term | Choice | Loop | undefined): Trace | undefined {
  return labelled && "label" in labelled ? (labelled.label as Trace | undefined) : undefined;
}

/** The trace of a term or of what it may be, as for a variable that two calls assign. */
export function traceOf(term: Term | undefined): Trace | undefined {
  if (term?.kind === "unknown" && (term.label || !(term.holds || originOf(term, "spread")))) return labelOf(term);
  if (term?.kind !== "unknown" && term?.kind !== "alternatives" && term?.kind !== "array") return undefined;
  if (term.kind === "array") {
    const [only, other] = term.content;
    const trace = only && !other && only.term.kind === "unknown" && only.term.gap ? traceOf(only.term) : undefined;
    return trace?.part === "content" ? trace : undefined;
  }
  const traces: Trace[] = [];
  let count = 0;
  walk([term], (each) => {
    if (++count > MAX_HELD || (each.kind !== "unknown" && each.kind !== "alternatives")) return undefined;
    if (each.kind === "alternatives") return contentsOf(each);
    const trace = labelOf(each);
    if (trace) traces.push(trace);
    return trace ? undefined : each.origin?.kind === "spread" ? [each.origin.list] : each.holds;
  });
  const last = traces.at(-1);
  if (!last || traces.some(({ part }) => part !== last.part)) return undefined;
  return {
    ...last,
    replies: [...new Set(traces.flatMap(({ replies }) => replies))],
    at: Math.max(...traces.map(({ at }) => at)),
  };
}

export function traceMember(owner: Opaque, key: Term, span: Span): Trace | undefined {
  const trace = traceOf(owner);
  const name = textOf(key);
  switch (trace?.part) {
    case "reply":
      if (name === "content") return { ...trace, part: "content" };
      if (name === "stop_reason") return { ...trace, part: "field", field: name };
      if (name === "id") return { ...trace, part: "field", field: REPLY_ID };
      return name === "data" || name === "body" || name === "text" ? trace : undefined;
    case "content":
      if (name !== undefined) return name === "length" ? { ...trace, part: "field", field: name } : undefined;
      return { ...trace, part: "block", pick: { which: positionOf(key), span } };
    case "block":
      return name === "input" ? { ...trace, part: "input" } : { ...trace, part: "field", field: name };
    case "input":
      return trace;
    default:
      return undefined;
  }
}

/** Methods such as `finalMessage` and `json` lead to the same reply, and so does sending a command. */
export function traceResult(callee: Term, first: Term | undefined): Trace | undefined {
  const key = keyOf(callee);
  const trace = traceOf(key === "send" ? first : parentOf(callee));
  return trace?.part === "reply" && !/final_?text/i.test(key ?? "") ? trace : undefined;
}

export function isReply(term: Term): boolean {
  return traceOf(term)?.part === "reply";
}

/** The trace of an item that is taken from a list of a reply's blocks. */
export function traceItem([only, other]: Item[], pick: ItemPick): Trace | undefined {
  const trace = only && !other ? traceOf(only.term) : undefined;
  if (trace?.part === "content") return { ...trace, part: "block", pick };
  // Blocks that a loop has collected.
  return trace?.part === "block" ? { ...trace, only: trace.only ?? "some", pick } : undefined;
}

/** The trace of a selection from a reply's content. */
export function traceSelection(whole: Term, only: string | undefined): Trace | undefined {
  const trace = traceOf(whole);
  return trace?.part === "content" ? { ...trace, only: only ?? trace.only ?? "some" } : undefined;
}

export function outputIn(term: Term): Opaque | undefined {
  return tracedIn(term, ({ part }) => part === "output");
}

/** A traced term that a text or a value is made of. What passes through other code no longer counts. */
export function tracedIn(term: Term, isSought: (trace: Trace) => boolean): Opaque | undefined {
  let found: Opaque | undefined;
  let count = 0;
  walk([term], (each) => {
    if (found || ++count > 50 * MAX_HELD) return undefined;
    if (each.kind !== "unknown") return contentsOf(each);
    const [trace, made, parent, key] = [labelOf(each), originOf(each, "call"), parentOf(each), keyOf(each)];
    if (trace && isSought(trace)) found = each;
    if (trace || each.type === "boolean" || each.type === "number" || key === "length") return undefined;
    if (made) return made.callee.kind === "unknown" && made.args.length === 0 ? [made.callee] : undefined;
    // A member of an object that we know is only what that object holds there.
    const isWhole = (parent?.kind === "unknown" && each.from.length === 0) || key === undefined;
    return [...each.from, ...contentsOf(each), ...(parent && isWhole ? [parent] : [])];
  });
  return found;
}
