import type {
  ConstantNode,
  Declaration,
  DeclaredMember,
  Expression,
  NameNode,
  ObjectNode,
} from "../../evaluator/syntax";
import { constantAt, entryOf, nameAt, objectAt, otherAt } from "../nodes";
import { callWith, lowerDecorator } from "./calls";
import { type Context, child, inside, split, textOf, within } from "./context";
import { lower } from "./expressions";
import { type Node, parse } from "./parser";
import { undecorated } from "./statements";
import { quotedAt } from "./strings";

export function declarationOfFunction(context: Context, node: Node, hasReceiver: boolean): Declaration {
  return within(context, { locals: new Set(), isDeclaration: true }, () => {
    const list = child(node, "ParamList");
    const groups = split(list ? inside(list) : [], ",").slice(hasReceiver ? 1 : 0);
    const named = groups.filter(([first]) => first.name === "VariableName" && context.text[first.start] !== "/");
    return {
      ...headOf(context, node),
      decorators: [],
      bases: [],
      members: named.map((nodes) => memberOf(context, nodes)),
      hasRest: list?.broken || groups.some(([first, second]) => first.name.startsWith("*") && second),
    };
  });
}

/** `prefix` leads to the hidden locals that hold the class's inner classes. */
export function declarationOfClass(context: Context, node: Node, decorators: Node[], prefix: string): Declaration {
  const attributes = { prefix, names: new Set<string>() };
  return within(context, { locals: new Set(), attributes, isDeclaration: true }, () => {
    const list = child(node, "ArgList");
    const heritage = list && callWith(context, otherAt(list), list);
    const statements = child(node, "Body")?.children ?? [];
    const members = statements.flatMap((statement, index): DeclaredMember | [] => {
      const { definition } = undecorated(statement);
      if (definition.name === "ClassDefinition") {
        const { name } = headOf(context, definition);
        attributes.names.add(name.name);
        return { name, value: nameAt(name, prefix + name.name) };
      }
      const [target, ...rest] = statement.children;
      if (statement.name !== "AssignStatement" || target?.name !== "VariableName") return [];
      return { ...memberOf(context, [target, ...rest]), doc: docAt(context, statements[index + 1]) };
    });
    return {
      ...headOf(context, node),
      decorators: decorators.map((decorator) => lowerDecorator(context, decorator)),
      bases: heritage?.args.map((base) => (base.kind === "spread" ? otherAt(base) : base)) ?? [],
      options: heritage?.keywords,
      members,
    };
  });
}

/** Every class among the nodes or below them, with the types of its attributes. */
export function recordTypesOf(context: Context, nodes: Node[]): ObjectNode[] {
  return nodes.flatMap((node) => {
    if (node.name !== "ClassDefinition") return recordTypesOf(context, node.children);
    const { members } = declarationOfClass(context, node, [], "");
    return objectAt(
      node,
      members.map(({ name, type }) => entryOf(constantAt(name, name.name), type ?? otherAt(name), name)),
    );
  });
}

function headOf(context: Context, definition: Node): Pick<Declaration, "name" | "doc"> {
  return {
    name: nameFrom(context, child(definition, "VariableName") ?? definition),
    doc: docAt(context, child(definition, "Body")?.children[1]),
  };
}

/** `name: type = value` */
function memberOf(context: Context, nodes: [Node, ...Node[]]): DeclaredMember {
  const annotation = nodes.find(({ name }) => name === "TypeDef")?.children[1];
  const sign = nodes.findIndex(({ name }) => name === "AssignOp");
  const [value, more] = sign < 0 ? [] : nodes.slice(sign + 1);
  return {
    name: nameFrom(context, nodes[0]),
    type: annotation && lowerAnnotation(context, annotation),
    value: value && (more ? otherAt(value) : lower(context, value)),
  };
}

/** An annotation in quotes is code. */
function lowerAnnotation(context: Context, node: Node): Expression {
  if (node.name !== "String") return lower(context, node);
  const [statement, other] = parse(context.text, [quotedAt(context.text, node)]).statements;
  const code = statement?.name === "ExpressionStatement" && !other ? statement.children[0] : undefined;
  return code ? lower(context, code) : otherAt(node);
}

function nameFrom(context: Context, node: Node): NameNode {
  return nameAt(node, textOf(context, node));
}

function docAt(context: Context, statement: Node | undefined): ConstantNode | undefined {
  const literal = statement?.name === "ExpressionStatement" ? statement.children[0] : undefined;
  const text = literal?.name === "String" || literal?.name === "ContinuedString" ? lower(context, literal) : undefined;
  return text?.kind === "constant" ? { ...text, value: withoutIndentation(String(text.value)) } : undefined;
}

function withoutIndentation(text: string): string {
  const [first = "", ...lines] = text.split("\n");
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first, ...lines.map((line) => line.slice(margin))].join("\n").trim();
}
