import { assume } from "../../evaluator/flow/guards";
import type { Guard, Loop, Target } from "../../evaluator/flow/state";
import type { Run } from "../../evaluator/run";
import { keyOf, originOf, parentOf } from "../../evaluator/terms/origins";
import { contentsOf, readsOf } from "../../evaluator/terms/provenance";
import { type Dict, fieldOf, type Item, type Opaque, type Term, textOf } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { record } from "../common/events";
import { samplesIn } from "../common/snapshot";
import { labelOf, outputIn, REPLY_ID, type Trace, tracedIn, traceOf } from "./traces";

/** One thing that the code is seen to do with a reply. */
export interface Observation {
  kind: "observation";
  what: Seen;
  /** Empty when it cannot be told which reply is meant. */
  replies: string[];
  at: Span;
}

export type Seen =
  | "echo"
  | "echo per call"
  | "one answer"
  | "answer"
  | "answer under another id"
  | "unseen turn"
  | "stops at first call"
  | "error result"
  | "unguarded handler"
  | "output as text"
  | "given as result"
  | "first block as text"
  | "first block as call"
  | "first block checked"
  | "calls sought"
  | "text sought"
  | "content changed"
  | "calls counted";

const CALL_FIELDS = new Set(["input", "id", "name"]);
/** Stands for the reply in what may concern any conversation of the file. */
export const ANY_REPLY = "any";

export function observeMember(run: Run, owner: Opaque, trace: Trace, name: string | undefined, span: Span): void {
  if (trace.part === "block") observePick(run, trace);
  if (trace.field === "stop_reason") note(run, "calls sought", trace, span);
  const block = traceOf(owner);
  if (block?.part !== "block" || block.only !== undefined || typeof block.pick?.which !== "number") return;
  if (name === "type" || block.pick.which !== 0) note(run, "first block checked", trace, span);
  else if (name === "text") note(run, "first block as text", trace, block.pick.span);
  else if (CALL_FIELDS.has(name ?? "")) note(run, "first block as call", trace, block.pick.span);
}

/** A loop that takes blocks by a running index goes through the reply too. */
export function observePick(run: Run, block: Trace): void {
  const loop = run.path.frame.loops.at(-1);
  if (loop && block.pick?.which === "each" && loop.mark > block.at) loop.label ??= block;
}

/** A jump out of the loop over a reply's blocks, at the first call that it meets. */
export function observeJump(run: Run, target: Target): void {
  const loop = run.path.frame.loops.findLast(labelOf);
  const block = labelOf(loop);
  if (loop && block?.pick && target.mark < loop.mark && holdsForCalls(run, loop, ["type"]))
    note(run, "stops at first call", block, block.pick.span);
}

export function observeComparison(run: Run, left: Term, right: Term): void {
  for (const [term, other] of [
    [left, right],
    [right, left],
  ] as const) {
    const inspected = blockInspectedBy(term);
    if (inspected) observeHanded(run, [inspected]);
    const types = typesListedBy(term);
    if (types) note(run, textOf(other) === "tool_use" ? "calls sought" : "first block checked", types, term);
    if (types && other.kind === "array") note(run, "calls counted", types, term);
    const counted = term.kind === "unknown" && term.type === "number" ? term.from[0] : undefined;
    const trace = traceOf(counted?.kind === "array" ? counted.content[0]?.term : (counted ?? term));
    if (!trace) continue;
    if (textOf(other) === "tool_use") note(run, "calls sought", trace, term);
    if (trace.field === "type" && /^(text|thinking)$/.test(textOf(other) ?? "")) note(run, "text sought", trace, term);
    if (trace.part === "block" && textOf(other) !== undefined) note(run, "first block checked", trace, term);
    const isCounted = (counted || trace.field === "length") && other.kind === "number" && other.value > 0;
    if (isCounted) note(run, "calls counted", trace, term);
    // A reply of one block has nothing ahead of it.
    if (isCounted && !trace.only) note(run, "first block checked", trace, term);
  }
}

/** Blocks are taken out of a reply's content, or a part of it is taken for other code to deal with. */
export function observeCut(run: Run, list: Term, inPlace: boolean): void {
  const trace = traceOf(list);
  if (trace?.part !== "content" || (inPlace && trace.only)) return;
  note(run, "calls counted", trace, list);
  if (inPlace) note(run, "content changed", trace, list);
}

/** Code that we cannot see may check a block's type, or answer the calls. */
export function observeHanded(run: Run, terms: Term[]): void {
  for (const term of terms) {
    const trace = traceOf(term);
    if (trace?.part === "block" && trace.pick?.which === 0) note(run, "first block checked", trace, term);
    if (trace?.part === "content" || trace?.part === "reply") note(run, "calls sought", trace, term);
  }
}

/** In a loop, unseen code may make a turn of the reply, or add one to the messages that it is given. */
export function observeUnseen(run: Run, terms: Term[], how: "handed" | "added"): void {
  const isOfReply = (term: Term): boolean => tracedIn(term, ({ part }) => part !== "output") !== undefined;
  const mayBeTurn = (term: Term): boolean => {
    const part = traceOf(term)?.part;
    if (term.kind === "alternatives") return contentsOf(term).some(mayBeTurn);
    if (how === "added") return part ? part === "reply" : originOf(term, "call")?.args.some(isOfReply) === true;
    if (term.kind === "object") return contentsOf(term).some((each) => each.kind !== "object" && mayBeTurn(each));
    if (term.kind === "array") return isOfReply(term) || samplesIn(term).some((each) => fieldOf(each, "role"));
    return part === "reply" || part === "content" || ("added" in term && Boolean(term.added));
  };
  const at = run.path.frame.loops.length > 0 && terms.find(mayBeTurn);
  if (at) note(run, "unseen turn", { replies: [ANY_REPLY] }, at);
}

export function observeObject(run: Run, dict: Dict, isInHandler: boolean): void {
  const content = fieldOf(dict, "content");
  const id = fieldOf(dict, "tool_use_id");
  if (id) observeResult(run, dict, traceOf(id), content);
  if (!content || id) return;
  const echo = echoIn(dict);
  if (echo) note(run, "echo", echo, dict);
  if (textOf(fieldOf(dict, "role")) !== "user" || isInHandler) return;
  const texts =
    content.kind === "array" ? contentsOf(content).flatMap((block) => fieldOf(block, "text") ?? []) : [content];
  for (const text of texts) {
    const output = text.kind === "unknown" && text.type === "string" ? outputIn(text) : text;
    if (labelOf(output)?.part === "output") note(run, "output as text", labelOf(output), text === output ? dict : text);
  }
}

/** An assistant turn that is added for each call, with nothing but the call itself deciding so. */
export function observeAdded(run: Run, items: Item[]): void {
  const loop = run.path.frame.loops.findLast(labelOf);
  const replies = labelOf(loop)?.replies;
  if (!loop || !replies) return;
  for (const item of items) {
    const { term, slot } = item;
    // A list that collects blocks of one type is like one that is filtered for them.
    const block = labelOf(term);
    if (term.kind === "unknown" && block?.part === "block")
      item.term = { ...term, label: { ...block, only: block.only ?? selectedType(run.path.guards) } };
    const echo = term.kind === "object" ? echoIn(term) : undefined;
    if (!echo?.replies.some((reply) => replies.includes(reply)) || echo.at > loop.mark) continue;
    if (holdsForCalls(run, loop, ["type", "name"])) note(run, "echo per call", echo, slot ?? term);
  }
}

/** The type of block that a filter's test lets through, where it says so. */
export function typeSelectedBy(run: Run, item: Term, test: Term): string | undefined {
  if (!traceOf(item)) return undefined;
  const depth = run.path.guards.length;
  assume(run, test, true);
  return selectedType(run.path.guards.splice(depth));
}

/** The part of a reply that a term tells something about other than its data, such as the name of its class. */
function blockInspectedBy(term: Term): Term | undefined {
  const [parent, key] = [parentOf(term), keyOf(term)];
  if (!parent || key === undefined) return parent;
  return key.startsWith("__") ? (blockInspectedBy(parent) ?? parent) : undefined;
}

/** The trace of the blocks whose types a list, or a text that is joined from it, consists of. */
function typesListedBy(term: Term): Trace | undefined {
  const list = term.kind === "unknown" && term.type === "string" ? term.from[0] : term;
  const trace = list?.kind === "array" ? traceOf(list.content[0]?.term) : undefined;
  return trace?.field === "type" ? trace : undefined;
}

function observeResult(run: Run, result: Dict, id: Trace | undefined, content: Term | undefined): void {
  const pick = id?.field === "id" ? id.pick : undefined;
  if (id?.field === "name" || id?.field === REPLY_ID)
    note(run, "answer under another id", id, result.content.entries.get("tool_use_id") ?? result);
  if (!id || !pick) {
    note(run, "answer", undefined, result);
    return;
  }
  const isRepeated = run.path.frame.loops.some((loop) => loop.mark > id.at);
  note(run, isRepeated ? "answer" : "one answer", id, pick.span);
  if (fieldOf(result, "is_error")) note(run, "error result", id, result);
  const output = content && outputIn(content);
  if (output && labelOf(output)?.unguarded) note(run, "unguarded handler", id, output);
  const isOther = ({ replies }: Trace) => replies.some((reply) => !id.replies.includes(reply));
  const delegated = content && tracedIn(content, isOther);
  if (delegated) note(run, "given as result", labelOf(delegated), result);
}

function echoIn(message: Dict): Trace | undefined {
  const trace = traceOf(fieldOf(message, "content"));
  const role = fieldOf(message, "role");
  const isAssistant = message.content.entries.size === 2 && (role?.kind === "unknown" || textOf(role) === "assistant");
  return isAssistant && trace?.part === "content" && (trace.only ?? "tool_use") === "tool_use" ? trace : undefined;
}

export function selectedType(guards: Guard[]): string | undefined {
  for (const { term, holds } of guards) {
    const sides = holds ? originOf(term, "equality")?.sides : undefined;
    if (sides?.some((side) => traceOf(side)?.field === "type")) return textOf(sides[0]) ?? textOf(sides[1]);
  }
  return undefined;
}

/** The path is taken for tool calls, and nothing decides that but the named fields of the block. */
function holdsForCalls(run: Run, loop: Loop, fields: string[]): boolean {
  const guards = run.path.guards.slice(loop.guards);
  if ((selectedType(guards) ?? labelOf(loop)?.only) !== "tool_use") return false;
  return guards.every(({ term }) =>
    [...readsOf(term)].every((read) => {
      if (!("kind" in read) || read.kind !== "unknown") return !("content" in read);
      return read.label
        ? fields.includes(labelOf(read)?.field ?? "")
        : read.type === "boolean" || originOf(read, "falsy");
    }),
  );
}

function note(run: Run, what: Seen, trace: Pick<Trace, "replies"> | undefined, { source, start, end }: Span): void {
  record(run, { kind: "observation", what, replies: trace?.replies ?? [], at: { source, start, end } });
}
