import { nameOf } from "../../evaluator/children";
import type { RootKind, Sign } from "../../evaluator/integration";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import type { CallNode } from "../../evaluator/syntax";

/** A call of a framework. What it is given matters, and what becomes of its result does not. */
export function callSign(
  text: Sign["text"],
  matches: (call: Place<CallNode>) => boolean,
  options?: Sign["options"],
): Sign {
  return { text, on: "call", kind: "request", ignoresResult: true, options, matches: matches as Sign["matches"] };
}

export function functionSign(text: Sign["text"], kind: RootKind, names: RegExp): Sign {
  return { text, on: "call", kind, matches: callsFunction(names) as Sign["matches"] };
}

/** Matches something imported, by its dotted name. */
export function isNamed(...names: RegExp[]): (place: Place) => boolean {
  return ({ node, scope }) => {
    const name = dottedNameAt(node, scope);
    return name !== undefined && names.some((pattern) => pattern.test(name));
  };
}

export function callsFunction(...names: RegExp[]): (call: Place<CallNode>) => boolean {
  const isCallee = isNamed(...names);
  return (call) => isCallee(inside(call, call.node.callee));
}

/** Matches calls of a method, whatever its receiver is. */
export function callsMethod(names: RegExp): (call: Place<CallNode>) => boolean {
  return ({ node: { callee } }) => callee.kind === "member" && names.test(nameOf(callee) ?? "");
}
