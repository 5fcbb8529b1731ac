import type { Span } from "../../values/value";
import { enclose } from "../flow/paths";
import type { Jump } from "../flow/state";
import { type Invocation, inputsOf, resultOf } from "../invocation";
import { expose, release } from "../operations/escape";
import { anyItem, itemAt } from "../operations/iteration";
import { asValue } from "../operations/members";
import type { Run } from "../run";
import { type Scope, spanIn, withScope } from "../scope";
import { callableOf, isCallbackOfBuiltIn } from "../slice/slice";
import { type FunctionNode, nameOfParameter, type Parameter } from "../syntax";
import { contentsOf } from "../terms/provenance";
import { anyOf, type Closure, copyFields, gapOf, isScalar, MISSING, noFields, opaque, type Term } from "../terms/terms";
import { bind } from "./patterns";
import { executeAll } from "./statements";
import { effectsOf, widen } from "./unseen-callers";

const MAX_CALL_DEPTH = 12;
/** A call that takes fewer steps is always followed. Past the bounds on the others, the work stays linear. */
const CHEAP_STEPS = 200;
const MAX_CALLS = 40;
const LONG_STEPS = 1500;

export function closureOf(scope: Scope, node: FunctionNode, self?: Term): Closure {
  const { frame } = scope.run.path;
  const closure: Closure = { kind: "function", ...spanIn(scope, node), node, scope, frame, self };
  if (isRunInPlace(scope, node)) return closure;
  frame.created.push(closure);
  scope.run.progress.closures++;
  return closure;
}

/** A function that has nothing in the slice, or that a comprehension runs on the spot, leaves nothing behind. */
function isRunInPlace({ run, program }: Scope, node: FunctionNode): boolean {
  return !run.slice.has(node) || isCallbackOfBuiltIn({ node, program });
}

/**
 * Follows a call into the function's part of the slice. Recursion, a call that the slice did not foresee, and calls
 * past the bounds count as calls to unknown code.
 */
export function applyClosure(closure: Closure, call: Invocation): Term {
  const { run, span } = call;
  const { slice, path, progress, budget } = run;
  const { node } = closure;
  const isForeseen = slice.foresees(call.node, callableOf(closure));
  if (isForeseen && !slice.has(node)) return resultOf(closure, call);
  const active = path.stack.find((entry) => entry.node === node);
  if (!isForeseen || active || path.stack.length >= MAX_CALL_DEPTH) return applyUnseen(closure, call, active?.args);
  const { cost, count } = progress.costs.get(node) ?? { cost: 0, count: 0 };
  const isInline = closure.source === span.source && span.start <= closure.start && closure.end <= span.end;
  const earlier = path.probe && !path.muted && cost > CHEAP_STEPS && progress.pureResults.get(node);
  if (earlier && path.probe) {
    // A probe is after effects, and the round that follows it leaves nothing out.
    path.probe.isIncomplete = true;
    return earlier;
  }
  const isGeneral =
    !isInline &&
    call.args.every(({ term }) => isPlain(term)) &&
    (!call.keywords || contentsOf(call.keywords).every(isPlain));
  if (isGeneral && applySummary(run, closure, cost)) return resultOf(closure, call);
  if (!isInline && cost > CHEAP_STEPS && count >= MAX_CALLS) return applyUnseen(closure, call);
  const { steps } = budget;
  if (!path.muted) progress.reached.add(node);
  const mark = run.heap.mark();
  const returned = enter(closure, call, ["return"]);
  const result = returned && !node.indirect ? asValue(returned, span) : opaque(span, inputsOf(call));
  if (run.heap.hasChangedOlder(mark)) progress.pureResults.delete(node);
  else progress.pureResults.set(node, result);
  progress.costs.set(node, { cost: budget.steps - steps, count: path.probe ? count : count + 1 });
  return result;
}

/** Stands in for a call that is given no object or list, where an earlier one has shown enough. Gives whether it did. */
function applySummary(run: Run, closure: Closure, cost: number): boolean {
  const { slice, path } = run;
  const callable = callableOf(closure);
  const returnsData = slice.returnsData(callable);
  if (path.probe) {
    // A probe is after effects. One visit shows them, and the round that follows it leaves nothing out.
    const isIdle = !returnsData && !slice.hasEffects(callable) && !slice.leadsToRoot(callable);
    const isRepeated = path.probe.visited.has(closure) && cost > CHEAP_STEPS;
    path.probe.visited.add(closure);
    path.probe.isIncomplete ||= isRepeated;
    return isRepeated || (isIdle && path.probe.isIncomplete);
  }
  if (cost <= LONG_STEPS || returnsData) return false;
  if (!run.progress.followed.includes(closure)) {
    run.progress.followed.push(closure);
    return false;
  }
  closure.summary ??= effectsOf(run, closure);
  widen(run, closure.summary);
  return true;
}

/** `received` are the arguments of the call that is still running, if this one is recursive. */
function applyUnseen(closure: Closure, call: Invocation, received?: Term[]): Term {
  const result = opaque(call.span, inputsOf(call));
  // What a function passes on to itself undergoes only what this very call is seen to do to it.
  const handed = inputsOf(call).filter((term) => !received?.includes(term));
  if (received) expose(call.run, closure);
  release(call.run, received ? handed : [...handed, closure], result);
  return result;
}

/** Without a call, the arguments are unknown. */
export function enter(closure: Closure, call: Invocation | undefined, leftBy: Jump[]): Term | undefined {
  return withScope(closure.scope, closure.node.body.locals, (scope) => runBody(closure, scope, call, leftBy));
}

function runBody(closure: Closure, scope: Scope, call: Invocation | undefined, leftBy: Jump[]): Term | undefined {
  const { node } = closure;
  const { run } = scope;
  if (node.self !== undefined) scope.variables.set(node.self, run.variable(closure.self ?? opaque(closure)));
  const args = node.parameters.map((parameter, index) => {
    const span = spanIn(scope, parameter.pattern.kind === "default" ? parameter.pattern.pattern : parameter.pattern);
    const term = call ? argumentFor(call, node.parameters, index, span) : opaque(span);
    bind(scope, parameter.pattern, term);
    return term;
  });
  // A function without names of its own runs in the scope around it.
  if (
    scope === closure.scope ||
    [...scope.variables].every(
      ([name, { content }]) => name === node.self || !content || content.kind === "unknown" || content.kind === "array",
    )
  )
    closure.generalCall = { at: run.heap.clock, isMuted: run.path.muted };
  run.path.stack.push({ node, args, call });
  const span = call?.span ?? closure;
  // The end is reached only where the slice has left a `return` out, unless it has them all.
  const atEnd = run.slice.hasResult(callableOf(closure)) ? MISSING : opaque(span);
  const result = enclose(run, span, leftBy, () => executeAll(scope, node.body.body) && atEnd);
  run.path.stack.pop();
  return result;
}

function argumentFor({ run, args, keywords }: Invocation, parameters: Parameter[], index: number, span: Span): Term {
  const parameter = parameters[index];
  if (parameter?.rest === "positional") {
    const isAligned = index === 0 || itemAt(args, index - 1) !== undefined;
    return run.derivedList(span, isAligned ? args.slice(index) : [{ term: gapOf(span, [anyItem(span, args)]) }]);
  }
  if (parameter?.rest === "keywords") {
    const fields = copyFields(keywords?.content ?? noFields());
    for (const each of parameters) fields.entries.delete(nameOfParameter(each));
    return run.derivedDict(keywords ?? span, fields);
  }
  const isPastRest = parameters.slice(0, index).some((each) => each.rest);
  const positional = isPastRest ? MISSING : (itemAt(args, index) ?? anyItem(span, args));
  if (positional !== MISSING || !keywords || !parameter) return asValue(positional, span);
  const { entries, rest } = keywords.content;
  return asValue(entries.get(nameOfParameter(parameter))?.term ?? (rest ? anyOf(span, [rest]) : MISSING), span);
}

/** Nothing that we know can be changed through it. */
function isPlain(term: Term): boolean {
  if (term.kind === "alternatives") return term.options.every((option) => isPlain(option.term));
  return isScalar(term) || (term.kind === "unknown" && !term.holds);
}
