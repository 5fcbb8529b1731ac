import type { Element, EntryNode, Pattern, Statement } from "./syntax";

export type SyntaxNode = Element | EntryNode | Pattern | Statement;

/** The nodes right below one. Parts that are left out come as undefined. */
export function childrenOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  switch (node.kind) {
    case "constant":
    case "name":
    case "import":
    case "break":
    case "continue":
      return [];
    case "object":
      return node.entries;
    case "list":
      return node.items;
    case "entry":
      return [node.key, node.value];
    case "member":
      return [node.object, node.key];
    case "call":
      return [node.callee, ...node.args, node.keywords];
    case "function":
      return [...node.parameters.map(({ pattern }) => pattern), node.body];
    case "class":
      return [node.base, node.statics, ...node.methods.values()];
    case "binary":
      return [node.left, node.right];
    case "template":
    case "other":
      return node.parts;
    case "not":
      return [node.operand];
    case "conditional":
    case "if":
      return [node.test, node.yes, node.no];
    case "assign":
      return [node.target, node.value];
    case "delete":
      return [node.target];
    case "operation":
      return node.args;
    case "typed":
    case "spread":
    case "expression":
    case "return":
    case "throw":
      return [node.value];
    case "fields":
      return [...node.fields.flatMap(({ key, pattern }) => [key, pattern]), node.rest];
    case "items":
      return [...node.items, node.rest];
    case "default":
      return [node.pattern, node.value];
    case "block":
      return node.body;
    case "breakable":
      return [node.body];
    case "loop":
      return [node.test, node.body, node.update];
    case "each":
      return [node.target, node.list, node.body];
    case "try":
      return [node.body, node.handler, node.finalizer];
  }
}

/** The last name in `a`, `x.a` or `"a"`. */
export function nameOf(node: SyntaxNode): string | undefined {
  if (node.kind === "name") return node.name;
  if (node.kind === "member") return node.key.kind === "constant" ? nameOf(node.key) : undefined;
  return node.kind === "constant" && typeof node.value === "string" ? node.value : undefined;
}
