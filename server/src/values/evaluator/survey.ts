import { isOnResult, isSdkCall, signsIn } from "./api/signs";
import { childrenOf, nameOf, type SyntaxNode } from "./children";
import type { CallNode, ClassNode, FunctionNode, Program } from "./syntax";

/** Where in a program something to check could come from, going by its syntax alone. */
export interface Survey {
  /** Nowhere, so it need not be followed at all. */
  isBarren: boolean;
  /** The functions and classes that hold such a place, or name one that does. Of the others only the effects matter. */
  live: Set<object>;
  /** The calls that are spelt like the SDK's. */
  sdkCalls: CallNode[];
}

interface Unit {
  node: FunctionNode | ClassNode | undefined;
  name: string | undefined;
  parent: Unit | undefined;
}

export function surveyOf(program: Program): Survey {
  const isSign = signsIn(program);
  const sdkCalls: CallNode[] = [];
  const live = new Set<Unit>();
  const users = new Map<string, Unit[]>();

  /** `isLost` holds inside a literal that goes straight to code which we cannot see. */
  const visit = (node: SyntaxNode, outer: Unit, boundName: string | undefined, isLost: boolean): void => {
    const unit = node.kind === "function" || node.kind === "class" ? { node, name: boundName, parent: outer } : outer;
    const used = node.kind === "name" || node.kind === "member" ? nameOf(node) : undefined;
    const isLiteral = node.kind === "object" || node.kind === "entry" || node.kind === "list";
    if (used !== undefined) {
      const units = users.get(used);
      if (!units) users.set(used, [unit]);
      else if (units.at(-1) !== unit) units.push(unit);
    } else if (!(isLost && isLiteral) && isSign(node)) live.add(unit);
    if (node.kind === "call" && isSdkCall(node)) sdkCalls.push(node);
    if (node.kind === "class") for (const [key, method] of node.methods) visit(method, unit, key, false);
    const name = node.kind === "assign" ? nameOf(node.target) : node.kind === "entry" ? nameOf(node.key) : undefined;
    const losesChildren = isLiteral ? isLost : node.kind === "call" && isOnResult(node);
    for (const child of node.kind === "class" ? [node.base, node.statics] : childrenOf(node))
      if (child && child.kind !== "constant") visit(child, unit, name, losesChildren);
  };
  visit(program.body, { node: undefined, name: undefined, parent: undefined }, undefined, false);

  for (const { name = "", parent } of live) {
    if (parent) live.add(parent);
    for (const user of users.get(name) ?? []) live.add(user);
    users.delete(name);
  }
  return { isBarren: live.size === 0, live: new Set([...live].flatMap(({ node }) => node ?? [])), sdkCalls };
}
