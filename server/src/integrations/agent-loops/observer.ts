import { nameOf } from "../../evaluator/children";
import { isInsideTry, type Target } from "../../evaluator/flow/state";
import type { Invocation } from "../../evaluator/invocation";
import type { ItemPick, Observer } from "../../evaluator/observer";
import type { Run } from "../../evaluator/run";
import { callableOf, canThrow } from "../../evaluator/slice/slice";
import { originOf, parentOf } from "../../evaluator/terms/origins";
import { contentsOf } from "../../evaluator/terms/provenance";
import {
  anyOf,
  type Dict,
  fieldOf,
  type Item,
  keyText,
  leavesOf,
  type Opaque,
  type Term,
} from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import {
  observeAdded,
  observeComparison,
  observeCut,
  observeHanded,
  observeJump,
  observeMember,
  observeObject,
  observePick,
  observeUnseen,
  selectedType,
  typeSelectedBy,
} from "./observations";
import {
  isReply,
  labelOf,
  type Trace,
  traceItem,
  traceMember,
  traceOf,
  traceResult,
  traceSelection,
  UNTRACED,
} from "./traces";

/** The names of functions that take a call's input without being the tool. */
const PARSES = /^(validate|parse|safeParse)/;
const MAKES_PROMPT = /prompt|persona(?!l)|instructions/i;

export function loopsOf({ observer }: Run): LoopObserver {
  return observer as LoopObserver;
}

/** Labels the parts of each reply with traces, and records what the code does with them. */
export class LoopObserver implements Observer {
  /** Until a request has been reached, no value is part of a reply. */
  private hasReply = false;
  private handlers = 0;

  constructor(private readonly run: Run) {}

  get isInHandler(): boolean {
    return this.handlers > 0;
  }

  /** `name` tells the call, together with the calls that led to it, from all others. */
  noteReply(reply: Opaque, name: string): void {
    this.hasReply = true;
    reply.label = { part: "reply", replies: [name], at: this.run.heap.mark() } satisfies Trace;
  }

  member(owner: Opaque, key: Term, span: Span): Trace | undefined {
    const trace = this.hasReply ? traceMember(owner, key, span) : undefined;
    if (trace) observeMember(this.run, owner, trace, keyText(key), span);
    return trace;
  }

  /** A reply whose content is replaced no longer shows what the model wrote. */
  write(owner: Opaque, key: string | undefined): void {
    if (key === "content" && labelOf(owner)?.part === "reply") owner.label = UNTRACED;
  }

  item(item: Opaque, items: Item[], pick: ItemPick, isByIndex: boolean): void {
    const trace = this.hasReply ? traceItem(items, pick) : undefined;
    item.label = trace;
    if (trace && isByIndex) observePick(this.run, trace);
  }

  selection(part: Opaque, whole: Term, filter?: { item: Term; test: Term }): void {
    if (this.hasReply) part.label = traceSelection(whole, filter && typeSelectedBy(this.run, filter.item, filter.test));
  }

  mapping(mapped: Opaque, gap: Term, item: Term, result: Term): void {
    const trace = isCopyOf(item, result) ? traceOf(gap) : undefined;
    if (trace?.part === "content") mapped.label = trace;
  }

  cut(list: Term, inPlace: boolean): void {
    if (this.hasReply) observeCut(this.run, list, inPlace);
  }

  added(items: Item[]): void {
    if (!this.hasReply) return;
    observeAdded(this.run, items);
    observeUnseen(
      this.run,
      items.map(({ term }) => term),
      "added",
    );
  }

  object(dict: Dict): void {
    observeObject(this.run, dict, this.isInHandler);
  }

  comparison(left: Term, right: Term): void {
    if (this.hasReply) observeComparison(this.run, left, right);
  }

  handed(terms: Term[]): void {
    if (!this.hasReply) return;
    observeHanded(this.run, terms);
    observeUnseen(this.run, terms, "handed");
  }

  /** A call that is given a tool call's input runs that tool, and so does unseen code that is given the whole call. */
  call(callee: Term, call: Invocation, follow: () => Term): Term {
    if (!this.hasReply) return follow();
    let trace = call.keywords && inputIn(call.keywords);
    for (const { term } of call.args)
      trace ??= inputIn(term) ?? (callee.kind === "unknown" ? this.toolCallIn(term) : undefined);
    if (trace) this.handlers++;
    const result = follow();
    if (callee.kind === "unknown" && result.kind === "unknown") result.label = traceResult(callee, call.args[0]?.term);
    if (!trace) return result;
    this.handlers--;
    return this.outputOf(result, trace, callee, call);
  }

  caught(term: Term): Term {
    const trace = labelOf(term);
    return term.kind === "unknown" && trace?.unguarded ? { ...term, label: { ...trace, unguarded: false } } : term;
  }

  jump(target: Target): void {
    if (this.hasReply) observeJump(this.run, target);
  }

  survivesCoding(term: Term): boolean {
    return isReply(term);
  }

  private toolCallIn(term: Term): Trace | undefined {
    const block = traceOf(term);
    return block?.part === "block" && (block.only ?? selectedType(this.run.path.guards)) === "tool_use"
      ? block
      : undefined;
  }

  private outputOf(result: Term, input: Trace, callee: Term, { node, span }: Invocation): Term {
    const isWire = (term: Term) => term.kind === "array" || fieldOf(term, "tool_use_id") || fieldOf(term, "role");
    const name = (node && nameOf(node.callee)) ?? "";
    if (leavesOf(result).some(isWire) || result.kind === "function" || MAKES_PROMPT.test(name)) return result;
    const output = anyOf(span, [result]);
    if (leavesOf(result).every((leaf) => leaf.kind === "object" && !leaf.instance)) output.type = "object";
    const unguarded = !isInsideTry(this.run.path.frame) && (callee.kind !== "function" || canThrow(callableOf(callee)));
    output.label = PARSES.test(name) ? input : ({ ...input, part: "output", unguarded } satisfies Trace);
    return output;
  }
}

/** The trace of a call's input that a term is, or for a few named arguments holds. */
function inputIn(term: Term): Trace | undefined {
  const traces =
    term.kind === "object" && term.content.entries.size < 10 ? contentsOf(term).map(traceOf) : [traceOf(term)];
  return traces.find((trace) => trace?.part === "input");
}

/** `item`, `{ ...item }` or `item.dump()`. */
function isCopyOf(item: Term, result: Term): boolean {
  if (result.kind === "object") return result.content.entries.size === 0 && result.content.rest?.holds?.[0] === item;
  return result === item || parentOf(originOf(result, "call")?.callee) === item;
}
