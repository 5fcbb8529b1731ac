import { mayBeHttpCall } from "./api/http-calls";
import { isRequestLike, isSdkMethod } from "./api/sdk-calls";
import { childrenOf, type SyntaxNode } from "./children";
import type { CallNode, ClassNode, FunctionNode, ObjectNode, Program } from "./syntax";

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

const HTTP_SIGNS = /v1\/messages|anthropic[-_]version|anthropic\.com|invoke_?model/i;
const WIRE_BLOCKS = new Set<unknown>(["tool_use", "tool_result"]);

export function surveyOf(program: Program): Survey {
  const { source, imports, language } = program;
  const hasSdk = imports.some((specifier) => language.isSdk(specifier));
  const hasHttp = HTTP_SIGNS.test(source.text);
  const sdkCalls: CallNode[] = [];
  const seeded = new Set<Unit>();
  const users = new Map<string, Unit[]>();

  const isSeed = (node: SyntaxNode): boolean => {
    if (node.kind === "entry") return nameOf(node.key) === "input_schema" || isWireTag(node);
    if (node.kind !== "call") return node.kind === "typed";
    const name = nameOf(node.callee) ?? "";
    if (hasSdk && /Tool$|Param$|^(send|append|pushMessages|addTools)$/.test(name)) return true;
    if (node.callee.kind === "member" && isSdkMethod(name)) {
      const owner = nameOf(node.callee.object);
      if (owner === "messages" || owner === "batches") return sdkCalls.push(node) > 0;
      if (node.callee.object.kind === "name" && name !== "parse" && (hasSdk || source.text.includes("max_tokens")))
        return true;
    }
    if (hasHttp && mayBeHttpCall(name, node)) return true;
    return [...node.args, node.keywords].some((arg) => arg?.kind === "object" && isRequestLike(keysOf(arg)));
  };

  const visit = (node: SyntaxNode, outer: Unit, boundName: string | undefined): void => {
    if (node.kind === "constant") return;
    const unit = node.kind === "function" || node.kind === "class" ? { node, name: boundName, parent: outer } : outer;
    const used = node.kind === "name" || node.kind === "member" ? nameOf(node) : undefined;
    if (used !== undefined) {
      const units = users.get(used);
      if (!units) users.set(used, [unit]);
      else if (units.at(-1) !== unit) units.push(unit);
    } else if (isSeed(node)) seeded.add(unit);
    const name = node.kind === "assign" ? nameOf(node.target) : node.kind === "entry" ? nameOf(node.key) : undefined;
    if (node.kind === "class") for (const [key, method] of node.methods) visit(method, unit, key);
    for (const child of node.kind === "class" ? [node.base, node.statics] : childrenOf(node))
      if (child) visit(child, unit, name);
  };
  visit(program.body, { node: undefined, name: undefined, parent: undefined }, undefined);

  for (const { name, parent } of seeded) {
    if (parent) seeded.add(parent);
    for (const user of (name === undefined ? undefined : users.get(name)) ?? []) seeded.add(user);
    users.delete(name ?? "");
  }
  return { isBarren: seeded.size === 0, live: new Set([...seeded].flatMap(({ node }) => node ?? [])), sdkCalls };
}

/** The last name in `a`, `x.a` or `"a"`. */
function nameOf(node: SyntaxNode): string | undefined {
  if (node.kind === "name") return node.name;
  if (node.kind === "member") return node.key.kind === "constant" ? nameOf(node.key) : undefined;
  return node.kind === "constant" && typeof node.value === "string" ? node.value : undefined;
}

function keysOf({ entries }: ObjectNode): (string | undefined)[] {
  return entries.map((entry) => (entry.kind === "entry" ? nameOf(entry.key) : undefined));
}

function isWireTag({ key, value }: SyntaxNode & { kind: "entry" }): boolean {
  return value.kind === "constant" && WIRE_BLOCKS.has(value.value) && nameOf(key) === "type";
}
