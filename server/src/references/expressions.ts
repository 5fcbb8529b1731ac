import { forEachChild, nameOf, type SyntaxNode } from "../evaluator/children";
import type { Operation } from "../evaluator/language";
import { isSdk } from "../integrations/anthropic/packages";
import type { Files } from "../values/reading";
import { builtinOf, definitionOf, libraryNameOf } from "./definitions";
import { isReceiver } from "./fields";
import type { ProgramNode } from "./places";

/** Operations that give a new value and change nothing. */
const PURE = new Set<Operation | undefined>([
  ...(["toObject", "toList", "identity", "last", "copy", "deepCopy", "stringify", "parse", "toText", "join"] as const),
  ...(["trimStart", "trimEnd"] as const),
  ...(["trim", "reword", "lowerCase", "upperCase", "replaceAll", "replaceFirst", "length", "truth"] as const),
]);

/** Whether an expression gives the same data whenever it runs, and does nothing else. */
export function isConstant(place: ProgramNode, files: Files, open = new Set<SyntaxNode>()): boolean {
  const { program, node } = definitionOf(place, files);
  if (node.kind === "constant") return true;
  const parts = operandsOf({ program, node });
  if (!parts || open.has(node)) return false;
  open.add(node);
  const isSame = parts.every((part) => isConstant({ program, node: part }, files, open));
  open.delete(node);
  return isSame;
}

/** Whether an expression is the same literal, or the same call, on every path. What a literal holds may still vary. */
export function isSettled(place: ProgramNode, files: Files): boolean {
  const { program, node } = definitionOf(place, files);
  if (node.kind === "object" || node.kind === "list" || node.kind === "import") return true;
  if (node.kind !== "call") return isConstant({ program, node }, files);
  // A subclass overrides the method.
  const callee = definitionOf({ program, node: node.callee }, files);
  if (callee.node.kind === "member" && isReceiver({ ...callee, node: callee.node.object })) return false;
  const given = [...node.args, ...(node.keywords?.entries ?? [])];
  const wraps = PURE.has(builtinOf({ program, node })) || isSdkCall({ program, node });
  return given.every((each) => {
    const value = { program, node: each.kind === "entry" || each.kind === "spread" ? each.value : each };
    return wraps ? each.kind === "entry" || isSettled(value, files) : isConstant(value, files);
  });
}

/** Whether running an expression may do something, or give another result when it runs at another time. */
export function hasEffect({ program, node }: ProgramNode): boolean {
  if (node.kind === "function") return false;
  if (node.kind === "assign" || node.kind === "delete" || node.kind === "other") return true;
  if (node.kind === "call" && !operandsOf({ program, node })) return true;
  return childrenOf(node).some((child) => hasEffect({ program, node: child }));
}

/** Whether an object may have a key. */
export function mayHaveKey(place: ProgramNode, key: string, files: Files, depth = 10): boolean {
  const { program, node } = definitionOf(place, files);
  const has = (each: SyntaxNode): boolean => depth === 0 || mayHaveKey({ program, node: each }, key, files, depth - 1);
  if (node.kind === "entry") return node.key.kind !== "constant" || nameOf(node.key) === key;
  if (node.kind === "spread") return has(node.value);
  if (node.kind === "object") return node.entries.some(has);
  if (node.kind === "conditional") return has(node.yes) || has(node.no);
  if (node.kind === "binary" && node.operator === "and") return has(node.right);
  const copies = node.kind === "call" && builtinOf({ program, node }) === "toObject";
  return copies ? (operandsOf({ program, node }) ?? []).some(has) : node.kind !== "constant";
}

/** A call of one of the SDK's helpers or parameter types, whose result stands for what it is given. */
export function isSdkCall({ program, node }: ProgramNode): boolean {
  const name = node.kind === "call" ? libraryNameOf({ program, node: node.callee }) : undefined;
  return name !== undefined && isSdk(name);
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => child && children.push(child));
  return children;
}

/** A node and all below it. */
export function descendantsOf(node: SyntaxNode): SyntaxNode[] {
  const nodes = [node];
  for (const each of nodes) nodes.push(...childrenOf(each));
  return nodes;
}

/** What a value is made from, when nothing else has a say in it. A choice has none, as its test is there to change. */
function operandsOf({ program, node }: ProgramNode): SyntaxNode[] | undefined {
  switch (node.kind) {
    case "object":
    case "list":
    case "entry":
    case "spread":
    case "template":
      return childrenOf(node);
    case "binary":
      return "+-*|".includes(node.operator) ? childrenOf(node) : undefined;
    case "operation":
      return PURE.has(node.name) ? node.args : undefined;
    case "call": {
      const given = childrenOf(node).slice(1);
      if (PURE.has(builtinOf({ program, node })) || isSdkCall({ program, node })) return given;
      const { callee } = node;
      const isPureMethod = callee.kind === "member" && PURE.has(program.language.methods.get(nameOf(callee) ?? ""));
      return isPureMethod ? [callee.object, ...given] : undefined;
    }
    default:
      return undefined;
  }
}
