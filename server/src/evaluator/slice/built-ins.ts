import { nameOf, type SyntaxNode } from "../children";
import type { Operation } from "../language";
import type { Element, Program } from "../syntax";
import { bindingOf, type LexicalScope, type Place, writesOf } from "./places";

/** A call that means one of the evaluator's operations, unless its receiver turns out to have such a method. */
export interface BuiltIn {
  operation: Operation;
  /** The receiver comes first. */
  args: Element[];
}

/** What an operation does with its arguments. All others give back data that may share parts with them. */
export const MUTATING = new Set<Operation>([
  ...(["push", "unshift", "extend", "insert", "splice", "pop", "shift", "rearrange", "assign", "setDefault"] as const),
]);
export const CALLING_BACK = new Set<Operation>([
  ...(["map", "flatMap", "filter", "find", "forEach", "some", "visit", "toList", "then"] as const),
]);
export const READING = new Set<Operation>([
  ...(["length", "includes", "toText", "join", "startsWith", "endsWith", "lowerCase", "upperCase", "trim"] as const),
  ...(["trimStart", "trimEnd"] as const),
  ...(["replaceFirst", "replaceAll", "reword", "truth", "typeOf", "isList", "inspect", "toNumber"] as const),
]);

export function changesOwner({ language }: Program, method: unknown): method is string {
  return MUTATING.has(language.methods.get(method as string) as Operation);
}

export function builtInAt({ node, scope }: Place): BuiltIn | undefined {
  if (node.kind === "operation") return { operation: node.name, args: node.args };
  if (node.kind !== "call") return undefined;
  const { callee, args } = node;
  const { methods, functions } = scope.unit.module.program.language;
  const named = functions.get(dottedNameAt(callee, scope) ?? "");
  if (named) return { operation: named, args };
  const method = callee.kind === "member" && methods.get(nameOf(callee) ?? "");
  return method ? { operation: method, args: [callee.object, ...args] } : undefined;
}

/** The name of a global or of something imported, with its module: `json.dumps`. */
export function dottedNameAt(node: SyntaxNode, scope: LexicalScope): string | undefined {
  if (node.kind === "import")
    return node.name === undefined || node.name === "default" ? node.specifier : `${node.specifier}.${node.name}`;
  if (node.kind === "member") {
    const owner = dottedNameAt(node.object, scope);
    return owner && `${owner}.${nameOf(node)}`;
  }
  if (node.kind !== "name") return undefined;
  const binding = bindingOf(scope, node.name);
  if (!binding) return node.name;
  const definition = writesOf(binding)[0]?.parent?.node;
  return definition?.kind === "assign" && definition.value.kind === "import"
    ? dottedNameAt(definition.value, scope)
    : undefined;
}
