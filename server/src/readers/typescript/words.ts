import type ts from "typescript";
import type { EntryNode, Expression, ObjectNode } from "../../evaluator/syntax";
import { constantAt, entryOf, nameAt, objectAt, otherAt } from "../nodes";
import type { TextFile } from "../reader";
import { rangeOf } from "./outline";
import { is, parse, parser } from "./parser";

/** Under these stands an identifier that names no variable. */
const LABELS = ["name", "propertyName", "typeName", "label"];

/** Every string, and every identifier that may stand for a variable. */
export function wordsOf(file: TextFile): Expression[] {
  const words: Expression[] = [];
  const pending: ts.Node[] = [parse(file).tree];
  for (const parent of pending)
    parser().forEachChild(parent, (node) => {
      if (is<ts.StringLiteral>(node, "StringLiteral")) words.push(constantAt(rangeOf(file.text, node), node.text));
      else if (!is<ts.Identifier>(node, "Identifier")) pending.push(node);
      else if (LABELS.every((key) => Reflect.get(parent, key) !== node))
        words.push(nameAt(rangeOf(file.text, node), String(node.escapedText)));
    });
  return words;
}

/** Every interface and object type. Of the fields' types, only a string is kept. */
export function recordTypesOf(file: TextFile): ObjectNode[] {
  const nodes: ts.Node[] = [parse(file).tree];
  for (const parent of nodes) parser().forEachChild(parent, (node) => void nodes.push(node));
  const fieldOf = (member: ts.TypeElement): EntryNode | [] => {
    if (!is<ts.PropertySignature>(member, "PropertySignature") || "expression" in member.name) return [];
    const { name, type } = member;
    const at = rangeOf(file.text, member);
    const literal = is<ts.LiteralTypeNode>(type, "LiteralType") ? type.literal : undefined;
    const value = is<ts.StringLiteral>(literal, "StringLiteral") ? constantAt(at, literal.text) : otherAt(at);
    return entryOf(constantAt(at, "escapedText" in name ? String(name.escapedText) : name.text), value, at);
  };
  return nodes
    .filter((node): node is ts.TypeLiteralNode => is(node, "TypeLiteral") || is(node, "InterfaceDeclaration"))
    .map((node) => objectAt(rangeOf(file.text, node), node.members.flatMap(fieldOf)));
}
