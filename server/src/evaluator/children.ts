import type { Element, EntryNode, Pattern, Statement } from "./syntax";

export type SyntaxNode = Element | EntryNode | Pattern | Statement;

type Visit = (node: SyntaxNode | undefined) => void;

/** Visits the nodes right below one. Parts that are left out come as undefined. */
export function forEachChild(node: SyntaxNode, visit: Visit): void {
  switch (node.kind) {
    case "member":
      visit(node.object);
      visit(node.key);
      break;
    case "entry":
      visit(node.key);
      visit(node.value);
      break;
    case "call":
      visit(node.callee);
      node.args.forEach(visit);
      visit(node.keywords);
      break;
    case "typed":
    case "spread":
    case "expression":
    case "return":
    case "throw":
      visit(node.value);
      break;
    case "binary":
      visit(node.left);
      visit(node.right);
      break;
    case "assign":
      visit(node.target);
      visit(node.value);
      break;
    default:
      childrenOf(node).forEach(visit);
  }
}

function childrenOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  switch (node.kind) {
    case "object":
      return node.entries;
    case "list":
      return node.items;
    case "block":
      return node.body;
    case "template":
    case "other":
      return node.parts;
    case "operation":
      return node.args;
    case "function":
      return [...node.parameters.map(({ pattern }) => pattern), node.body];
    case "class":
      return [node.base, node.statics, ...node.methods.values()];
    case "not":
      return [node.operand];
    case "conditional":
    case "if":
      return [node.test, node.yes, node.no];
    case "delete":
      return [node.target];
    case "fields":
      return [...node.fields.flatMap(({ key, pattern }) => [key, pattern]), node.rest];
    case "items":
      return [...node.items, node.rest];
    case "default":
      return [node.pattern, node.value];
    case "breakable":
      return [node.body];
    case "loop":
      return [node.test, node.body, node.update];
    case "each":
      return [node.target, node.list, node.body];
    case "try":
      return [node.body, node.handler, node.finalizer];
    default:
      return [];
  }
}

/** The last name in `a`, `x.a` or `"a"`. */
export function nameOf(node: SyntaxNode): string | undefined {
  if (node.kind === "name") return node.name;
  if (node.kind === "member") return node.key.kind === "constant" ? nameOf(node.key) : undefined;
  return node.kind === "constant" && typeof node.value === "string" ? node.value : undefined;
}

/** Whether a node is what its parent binds, assigns or deletes, and not a value that the parent reads. */
export function isTargetOf(node: SyntaxNode, parent: SyntaxNode): boolean {
  switch (parent.kind) {
    case "assign":
    case "each":
    case "delete":
      return parent.target === node;
    case "default":
      return parent.pattern === node;
    case "fields":
      return parent.fields.every(({ key }) => key !== node);
    default:
      return parent.kind === "items" || parent.kind === "function";
  }
}
