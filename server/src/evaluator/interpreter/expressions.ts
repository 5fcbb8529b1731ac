import { perform } from "../builtins";
import { narrow, negate } from "../flow/guards";
import { fork } from "../flow/paths";
import { asValue, readMember, writeMember } from "../operations/members";
import { concatenate, operate } from "../operations/operators";
import { lookUp, type Scope, spanIn, UNTRACKED } from "../scope";
import type { Expression, NameNode } from "../syntax";
import { noteRead } from "../terms/provenance";
import { entryAt, MISSING, opaque, scalar, type Term } from "../terms/terms";
import { evaluateCall } from "./calls";
import { defineClass } from "./classes";
import { closureOf } from "./functions";
import { evaluateElements, evaluateList, evaluateObject } from "./literals";
import { evaluateImport } from "./modules";
import { assign } from "./patterns";
import { noteRoot } from "./roots";
import { releaseClosure } from "./unseen-callers";

export function evaluate(scope: Scope, node: Expression): Term {
  const { run } = scope;
  run.budget.spend(1);
  switch (node.kind) {
    case "constant":
      return scalar(spanIn(scope, node), node.value);
    case "name":
      return readName(scope, node);
    case "object":
      return evaluateObject(scope, node);
    case "list":
      return noteRoot(scope, node, evaluateList(scope, node));
    case "member":
      return readMember(
        scope,
        evaluate(scope, node.object),
        evaluate(scope, node.key),
        spanIn(scope, node),
        node.optional,
      );
    case "call":
      return noteRoot(scope, node, evaluateCall(scope, node));
    case "function":
      return noteRoot(scope, node, closureOf(scope, node));
    case "class":
      return noteRoot(scope, node, defineClass(scope, node));
    case "binary":
      return operate(
        run,
        node.operator,
        evaluate(scope, node.left),
        () => evaluate(scope, node.right),
        spanIn(scope, node),
      );
    case "import":
      return evaluateImport(scope, node);
    case "template":
      return evaluateTemplate(scope, node);
    case "not":
      return negate(run, evaluate(scope, node.operand), spanIn(scope, node));
    case "conditional": {
      const [yes, no] = [() => evaluate(scope, node.yes), () => evaluate(scope, node.no)];
      return fork(run, spanIn(scope, node), evaluate(scope, node.test), yes, no) ?? MISSING;
    }
    case "assign":
      return assign(scope, node);
    case "delete": {
      const { object, key } = node.target;
      writeMember(scope, evaluate(scope, object), evaluate(scope, key), entryAt(spanIn(scope, node), MISSING));
      return opaque(spanIn(scope, node));
    }
    case "operation":
      return perform(node.name, { scope, run, span: spanIn(scope, node), args: evaluateElements(scope, node.args) });
    case "typed":
      return noteRoot(scope, node, evaluate(scope, node.value));
    case "other": {
      const parts = evaluateAll(scope, node.parts);
      run.observer.handed(parts);
      for (const part of parts) if (part.kind === "function") releaseClosure(run, part);
      return opaque(spanIn(scope, node), parts);
    }
  }
}

function evaluateTemplate(scope: Scope, node: Extract<Expression, { kind: "template" }>): Term {
  const span = spanIn(scope, node);
  const slots = node.parts.map((part) => spanIn(scope, part));
  const text = concatenate(evaluateAll(scope, node.parts), span, slots);
  if (text.kind !== "unknown") scope.run.usage.copied.add(span, true);
  return text;
}

function evaluateAll(scope: Scope, nodes: Expression[]): Term[] {
  return nodes.map((node) => evaluate(scope, node));
}

function readName(scope: Scope, node: NameNode): Term {
  const { run } = scope;
  const variable = lookUp(scope, node.name);
  if (variable === UNTRACKED) return opaque(spanIn(scope, node));
  if (variable) {
    variable.readAt = run.heap.clock;
    if (variable.content) return noteRead(run.heap.clock, asValue(narrow(run, variable.content), spanIn(scope, node)));
    run.progress.earlyReads++;
    return opaque(spanIn(scope, node));
  }
  let global = run.globals.get(node.name);
  if (!global) {
    global = opaque(spanIn(scope, node), [], { kind: "global", name: node.name });
    run.globals.set(node.name, global);
  }
  return global;
}
