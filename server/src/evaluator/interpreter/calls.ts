import { perform } from "../builtins";
import { mergedKeywords } from "../builtins/objects";
import { nameOf } from "../children";
import { across } from "../flow/paths";
import { type Invocation, inputsOf, resultOf } from "../invocation";
import type { Operation } from "../language";
import { aliasesOf, forgetItems, forgetMembers, release } from "../operations/escape";
import { readMember } from "../operations/members";
import { lookUp, type Scope, spanIn, UNTRACKED } from "../scope";
import { callableOf } from "../slice/slice";
import type { CallNode, MemberNode } from "../syntax";
import { dottedNameOf, keyOf, libraryOf, type Origin, originOf, parentOf } from "../terms/origins";
import {
  anyOf,
  type Closure,
  isNullish,
  isScalar,
  keyText,
  leavesOf,
  type Opaque,
  opaque,
  scalar,
  type Term,
} from "../terms/terms";
import { instantiate } from "./classes";
import { evaluate } from "./expressions";
import { applyClosure } from "./functions";
import { evaluateElements, evaluateObject } from "./literals";

export function evaluateCall(scope: Scope, node: CallNode): Term {
  const { run } = scope;
  const span = spanIn(scope, node);
  const member = node.callee.kind === "member" ? node.callee : undefined;
  const target = member ? evaluateReceiver(scope, member) : evaluate(scope, node.callee);
  if (run.slice.isRequest(node)) run.progress.frozenAt = run.heap.clock;
  const key = member && evaluate(scope, member.key);
  const args = evaluateElements(scope, node.args);
  const call: Invocation = {
    scope,
    run,
    span,
    node,
    args,
    keywords: node.keywords && evaluateObject(scope, node.keywords),
  };
  for (const { sign } of run.slice.rootsAt(node) ?? []) sign.meet?.(call);
  if (!key) return apply(target, call);
  return across(run, span, receiverFrom(target), (receiver) => {
    if (isNullish(receiver) && member.optional) return scalar(span, undefined);
    const operation = methodFor(scope, receiver, key);
    if (operation) return perform(operation, { ...call, args: [{ term: receiver }, ...args] });
    const callee = readMember(scope, receiver, key, spanIn(scope, member));
    // What we took for plain data has a method, as `Headers` has.
    if (callee.kind === "absent" && !member.optional)
      release(run, [receiver, ...args.map((item) => item.term)], opaque(span));
    return apply(callee, call);
  });
}

/** Adding to the end of a list does not look at it. */
function evaluateReceiver(scope: Scope, member: MemberNode): Term {
  const { object } = member;
  const operation = scope.program.language.methods.get(nameOf(member) ?? "");
  const variable =
    object.kind === "name" && (operation === "push" || operation === "extend") && lookUp(scope, object.name);
  if (!variable || variable === UNTRACKED || variable.content?.kind !== "array") return evaluate(scope, object);
  variable.readAt = scope.run.heap.clock;
  return variable.content;
}

export function apply(target: Term, call: Invocation): Term {
  const { run, scope, span, keywords } = call;
  return across(run, span, target, (callee) => {
    // Keywords that the program's own code takes apart are no object of their own.
    if (keywords && callee.kind !== "unknown") run.usage.copied.add(keywords, true);
    const sent = callee.kind === "function" && sendThrough(callee, call);
    if (sent) return sent;
    if (callee.kind === "function") return run.observer.call(callee, call, () => applyClosure(callee, call));
    if (callee.kind === "object" && callee.blueprint) return instantiate(callee, call);
    if (callee.kind !== "unknown") return opaque(span);
    if (callee.origin?.kind === "partial") return applyPartial(callee.origin, call);
    const operation = scope.program.language.functions.get(dottedNameOf(callee) ?? "");
    if (operation) return perform(operation, call);
    for (const integration of run.question.integrations) {
      const result = integration.call?.(callee, call);
      if (result) return result;
    }
    return run.observer.call(callee, call, () => applyUnknown(callee, call));
  });
}

/** A root that calls another file's function, which has no root of its own, is judged by what it gives that. */
function sendThrough(callee: Closure, call: Invocation): Term | undefined {
  const { run, node, span } = call;
  const isWrapper = node && run.slice.isRequest(node) && callee.source !== span.source;
  if (!isWrapper || run.slice.leadsToRoot(callableOf(callee))) return undefined;
  for (const integration of run.question.integrations) {
    const result = integration.call?.(opaque(span, [callee]), call);
    if (result) return result;
  }
  return undefined;
}

function applyPartial({ callee, args, keywords }: Origin & { kind: "partial" }, call: Invocation): Term {
  const merged = keywords && call.keywords && mergedKeywords(call.run, keywords, call.keywords);
  return apply(callee, { ...call, args: [...args, ...call.args], keywords: merged ?? keywords ?? call.keywords });
}

function applyUnknown(callee: Opaque, call: Invocation): Opaque {
  const { run } = call;
  const result = resultOf(callee, call);
  const handed = inputsOf(call);
  const parent = parentOf(callee);
  run.observer.handed(handed);
  if (parent?.kind === "array") forgetItems(run, parent);
  if (parent?.kind === "unknown") {
    forgetMembers(run, parent);
    // A method of something that holds our values may give them back.
    if (parent.holds) result.holds = [parent];
  }
  const possible = callee.holds ? aliasesOf(run, callee).filter((term) => term.kind === "function") : [];
  release(run, [...handed.filter((term) => !isScalar(term)), ...possible], result);
  return result;
}

function methodFor(scope: Scope, receiver: Term, key: Term): Operation | undefined {
  const name = keyText(key) ?? "";
  const { methods, functions } = scope.program.language;
  if (!methods.has(name)) return undefined;
  if (receiver.kind === "object") {
    const own = receiver.content.entries.get(name)?.term.kind;
    if (receiver.instance || receiver.blueprint || own === "function" || own === "unknown") return undefined;
  }
  if (receiver.kind === "unknown") {
    if (receiver.origin?.kind === "namespace" || functions.has(`${dottedNameOf(receiver)}.${name}`)) return undefined;
    const library = libraryOf(receiver);
    if (library !== undefined && scope.run.question.integrations.some((each) => each.ownsMethods?.(library)))
      return undefined;
  }
  return methods.get(name);
}

/** Several unknown receivers, such as two clients, make one call. */
function receiverFrom(term: Term): Term {
  // A condition on the path may have blurred the choice among them.
  const blurred = term.kind === "unknown" && !term.origin && !term.label ? term.holds : undefined;
  if (blurred?.[0] && blurred.every((each) => originOf(each, "member"))) return blend(blurred);
  if (term.kind !== "alternatives") return term;
  const leaves = leavesOf(term).filter((leaf) => !isNullish(leaf));
  return leaves.length > 0 && leaves.every((leaf) => leaf.kind === "unknown") ? blend(leaves) : term;
}

function blend(terms: Term[]): Term {
  const distinct = [...new Set(terms)];
  const [first] = distinct;
  if (first && distinct.length === 1) return first;
  const blended = anyOf(first ?? scalar(terms[0] as Term, undefined), distinct);
  const key = keyOf(first);
  if (key !== undefined && distinct.every((term) => keyOf(term) === key))
    blended.origin = { kind: "member", key, parent: blend(distinct.flatMap((term) => parentOf(term) ?? [])) };
  return blended;
}
