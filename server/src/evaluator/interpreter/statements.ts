import { truthOf } from "../flow/guards";
import { runLoop } from "../flow/loops";
import { enclose, fork, jump, oneOf, openTarget } from "../flow/paths";
import type { Loop } from "../flow/state";
import { Widening } from "../flow/widen";
import { forEachItem } from "../operations/iteration";
import type { Run } from "../run";
import { type Scope, withScope } from "../scope";
import type { EachNode, LoopNode, Statement, TryNode } from "../syntax";
import { type Effects, MISSING, opaque, type Term } from "../terms/terms";
import { evaluate } from "./expressions";
import { bind } from "./patterns";

/** What a statement gives when the code after it is reached. */
const ONWARD: Term = MISSING;

/** Undefined when every path jumps out of the statement. */
function execute(scope: Scope, node: Statement): Term | undefined {
  const { run } = scope;
  if (!run.slice.has(node)) return skip(run, node);
  switch (node.kind) {
    case "expression":
      evaluate(scope, node.value);
      return ONWARD;
    case "block":
      return node.locals.length === 0
        ? executeAll(scope, node.body)
        : withScope(scope, node.locals, (inner) => executeAll(inner, node.body));
    case "if": {
      const no = () => (node.no ? execute(scope, node.no) : ONWARD);
      return fork(run, MISSING, evaluate(scope, node.test), () => execute(scope, node.yes), no);
    }
    case "return":
      jump(run, "return", node.value ? evaluate(scope, node.value) : MISSING);
      return undefined;
    case "throw":
      if (node.value) evaluate(scope, node.value);
      jump(run, "throw", MISSING);
      return undefined;
    case "break":
    case "continue":
      jump(run, node.kind, ONWARD, node.label);
      return undefined;
    case "breakable":
      return enclose(run, MISSING, ["break"], () => execute(scope, node.body), node.label);
    case "loop":
      return executeLoop(scope, node);
    case "each":
      return executeEach(scope, node);
    case "try":
      return executeTry(scope, node);
  }
}

/** A jump outside the slice has nothing that is needed behind it, but the path still ends there. */
function skip(run: Run, node: Statement): Term | undefined {
  if (node.kind !== "return" && node.kind !== "throw") return ONWARD;
  jump(run, node.kind, opaque(MISSING));
  return undefined;
}

export function executeAll(scope: Scope, statements: Statement[]): Term | undefined {
  for (const statement of statements) if (!execute(scope, statement)) return undefined;
  return ONWARD;
}

function executeLoop(scope: Scope, node: LoopNode): Term | undefined {
  const { test, body, update, label } = node;
  const { run } = scope;
  const own: Loop = { mark: 0, guards: 0 };
  const round = () => {
    own.guards = run.path.guards.length;
    const onward = enclose(run, MISSING, ["continue"], () => execute(scope, body), label);
    if (onward && update) evaluate(scope, update);
    return onward;
  };
  let endless = true;
  const testedRound = () => {
    if (!test) return round();
    const condition = evaluate(scope, test);
    own.test = condition;
    endless = truthOf(run, condition) === true;
    return fork(run, MISSING, condition, round, () => undefined);
  };
  const loop = () => {
    own.mark = run.heap.mark();
    runLoop(run, node, own, testedRound);
    return endless ? undefined : ONWARD;
  };
  return enclose(run, MISSING, ["break"], loop, label);
}

function executeEach(scope: Scope, node: EachNode): Term | undefined {
  const { locals, target, list, body, label } = node;
  const { run } = scope;
  const round = (item: Term) =>
    withScope(scope, locals, (inner) => {
      bind(inner, target, item);
      return enclose(run, MISSING, ["continue"], () => execute(inner, body), label);
    });
  const items = evaluate(scope, list);
  return enclose(run, MISSING, ["break"], () => forEachItem(run, node, items, round), label);
}

/** The handler starts from a state in which any part of the body may have run. */
function executeTry(scope: Scope, { body, handler, finalizer }: TryNode): Term | undefined {
  const { run } = scope;
  const reached: Effects[] = [];
  const start = run.heap.mark();
  const attempt = () => {
    const target = openTarget(run, ["throw"]);
    const onward = execute(scope, body);
    run.path.frame.targets.pop();
    reached.push(run.heap.capture(target.mark).contents, ...target.exits.map(({ state }) => state.contents));
    return onward;
  };
  const recover = (statement: Statement) => () => {
    const widening = new Widening(run);
    for (const contents of reached)
      for (const [cell, content] of contents) if (cell.born < start) widening.cover(cell, content);
    return execute(scope, statement);
  };
  const onward = handler ? oneOf(run, MISSING, [attempt, recover(handler)]) : execute(scope, body);
  return (finalizer ? execute(scope, finalizer) : ONWARD) && onward;
}
