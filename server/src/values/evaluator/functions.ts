import type { Span } from "../value";
import { instantiateUnseen } from "./classes";
import { expose, release } from "./escape";
import { enclose, repeat } from "./flow";
import { anyItem, itemAt } from "./iteration";
import { copyFields } from "./literals";
import { asValue } from "./members";
import { bind } from "./patterns";
import { childScope, type Invocation, type Jump, newFrame, type Run, type Scope, spanIn } from "./run";
import { executeAll } from "./statements";
import type { FunctionNode, Parameter, Pattern } from "./syntax";
import { anyOf, type Closure, type Dict, gapOf, MISSING, opaque, type Term } from "./terms";
import { Widening } from "./widen";

const MAX_CALL_DEPTH = 12;

export function closureOf(scope: Scope, node: FunctionNode, self?: Term): Closure {
  const { frame } = scope.run;
  const closure: Closure = { kind: "function", ...spanIn(scope, node), node, scope, frame, self };
  frame.created.push(closure);
  return closure;
}

/** Follows a call into the function. Recursion, and calls past the bounds, count as calls to unknown code. */
export function applyClosure(closure: Closure, call: Invocation): Term {
  const { run, span } = call;
  const args = call.args.map((item) => item.term);
  const active = run.stack.find((entry) => entry.node === closure.node);
  const isInline = closure.source === span.source && span.start <= closure.start && closure.end <= span.end;
  if (!active && run.stack.length < MAX_CALL_DEPTH && (isInline || !run.weary)) {
    run.inlined.add(closure.node);
    const result = asValue(enter(closure, call, ["return"]) ?? opaque(span), span);
    return closure.node.indirect ? opaque(span, args) : result;
  }
  const result = opaque(span, args);
  // What a function passes on to itself undergoes only what this very call is seen to do to it.
  const handed = args.filter((term) => !active?.args.includes(term));
  if (active) expose(run, closure);
  release(run, [...handed, ...(call.keywords ? [call.keywords] : []), ...(active ? [] : [closure])], result);
  return result;
}

/** Gives up whatever the function may change. */
export function runForEffects(run: Run, closure: Closure): void {
  if (run.stack.length >= 2 * MAX_CALL_DEPTH || run.stack.some((entry) => entry.node === closure.node)) return;
  const { muted } = run;
  const { length } = run.events;
  run.muted = true;
  repeat(run, () => runUnseen(run, closure));
  run.muted = muted;
  run.events.length = length;
}

/** Follows the functions of the present frame that unseen code may call, and those that nothing has called. */
export function settle(run: Run): void {
  const { frame, heap } = run;
  if (frame.created.length === 0) return;
  const escapes = frame.exposed.flatMap((each) => (each.kind === "function" && each.escape ? [each.escape.at] : []));
  if (escapes.length > 0 && !run.muted) {
    // A callback may run before or after any change that follows its handing over.
    const since = escapes.reduce((first, second) => Math.min(first, second));
    const widening = new Widening(run);
    for (const [cell, before] of heap.originals(since)) if (cell.born < since) widening.cover(cell, before);
  }
  repeat(run, () => {
    const done = new Set<Closure | Dict>();
    const nodes = new Set<object>();
    const follow = (each: Closure | Dict) => {
      done.add(each);
      nodes.add(nodeOf(each));
      repeatOnce(run, () => runUnseen(run, each));
    };
    const followExposed = (from: number) => {
      for (let index = from; index < frame.exposed.length; index++) {
        const each = frame.exposed[index];
        if (each && !done.has(each) && !(run.muted && each.kind === "function" && each.escape)) follow(each);
      }
      return frame.exposed.length;
    };
    let reached = followExposed(0);
    // Callers tend to stand below what they call, and following them first leaves fewer functions uncalled.
    for (const each of run.muted ? [] : frame.created.toReversed()) {
      if (nodes.has(nodeOf(each)) || run.inlined.has(nodeOf(each))) continue;
      follow(each);
      reached = followExposed(reached);
    }
    return MISSING;
  });
}

function nodeOf(each: Closure | Dict): object {
  return each.kind === "function" ? each.node : (each.blueprint?.node ?? each);
}

/** Follows code that may or may not run, and gives up what it changes. */
function repeatOnce(run: Run, path: () => Term): void {
  const mark = run.heap.mark();
  path();
  const { contents } = run.heap.capture(mark);
  run.heap.undo(mark);
  const widening = new Widening(run);
  for (const [cell, content] of contents) if (cell.born < mark) widening.cover(cell, content);
}

/** Follows a function or a class as a caller that we cannot see would use it. */
function runUnseen(run: Run, subject: Closure | Dict): Term {
  const { frame, guards } = run;
  run.frame = newFrame();
  run.guards = subject.kind === "function" ? [...(subject.escape?.guards ?? [])] : [];
  const result =
    subject.kind === "function" ? enter(subject, undefined, ["return", "throw"]) : instantiateUnseen(subject);
  if (result) expose(run, result);
  settle(run);
  run.frame = frame;
  run.guards = guards;
  return MISSING;
}

/** Without a call, the arguments are unknown. */
export function enter(closure: Closure, call: Invocation | undefined, leftBy: Jump[]): Term | undefined {
  const { node } = closure;
  const { run } = closure.scope;
  const scope = childScope(closure.scope, node.body.locals);
  const self = node.self === undefined ? undefined : scope.variables.get(node.self);
  if (self) self.content = closure.self ?? opaque(closure);
  const args = node.parameters.map((parameter, index) => {
    const span = spanIn(scope, parameter.pattern.kind === "default" ? parameter.pattern.pattern : parameter.pattern);
    const term = call ? argumentFor(call, node.parameters, index, span) : opaque(span);
    bind(scope, parameter.pattern, term);
    return term;
  });
  run.stack.push({ node, args });
  const result = enclose(run, call?.span ?? closure, leftBy, () => executeAll(scope, node.body.body));
  run.stack.pop();
  return result;
}

function argumentFor({ run, args, keywords }: Invocation, parameters: Parameter[], index: number, span: Span): Term {
  const parameter = parameters[index];
  if (parameter?.rest === "positional") {
    const isAligned = index === 0 || itemAt(args, index - 1) !== undefined;
    return run.derivedList(span, isAligned ? args.slice(index) : [{ term: gapOf(span, [anyItem(span, args)]) }]);
  }
  if (parameter?.rest === "keywords") {
    const fields = copyFields(keywords?.content ?? { entries: new Map(), rest: undefined });
    for (const { pattern } of parameters) fields.entries.delete(nameOf(pattern));
    return Object.assign(run.dict(keywords ?? span, fields.entries, fields.rest), { derived: true });
  }
  const isPastRest = parameters.slice(0, index).some((each) => each.rest);
  const positional = isPastRest ? MISSING : (itemAt(args, index) ?? anyItem(span, args));
  if (positional !== MISSING || !keywords || !parameter) return asValue(positional, span);
  const { entries, rest } = keywords.content;
  return asValue(entries.get(nameOf(parameter.pattern))?.term ?? (rest ? anyOf(span, [rest]) : MISSING), span);
}

function nameOf(pattern: Pattern): string {
  if (pattern.kind === "default") return nameOf(pattern.pattern);
  return pattern.kind === "name" ? pattern.name : "";
}
