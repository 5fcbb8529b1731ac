import type ts from "typescript";
import type { BinaryOperator, Element, EntryNode, Expression, SpreadNode } from "../../evaluator/syntax";
import type { Range } from "../../values/value";
import { constantAt, entryOf, lowerEntries, nameAt, otherAt } from "../nodes";
import { type Context, range } from "./context";
import { lowerClass, lowerFunction } from "./functions";
import { byKind, is, parser } from "./parser";
import { lowerTarget } from "./patterns";
import { annotated } from "./types";

type Lower = (context: Context, node: never, at: Range) => Expression;

const OPTIONAL_CHAIN: ts.NodeFlags.OptionalChain = 64;

const inner = (context: Context, node: { expression: ts.Expression }) => lower(context, node.expression);
const cast = (context: Context, node: ts.AsExpression) => annotated(context, inner(context, node), node.type);
const text = (_context: Context, node: ts.StringLiteral, at: Range) =>
  node.isUnterminated ? otherAt(at) : constantAt(at, node.text);

const lowererOf = byKind<Lower>({
  StringLiteral: text,
  NoSubstitutionTemplateLiteral: text,
  NumericLiteral: (_context, node: ts.NumericLiteral, at) => constantAt(at, Number(node.text)),
  TrueKeyword: (_context, _node, at) => constantAt(at, true),
  FalseKeyword: (_context, _node, at) => constantAt(at, false),
  NullKeyword: (_context, _node, at) => constantAt(at, null),
  ThisKeyword: (_context, _node, at) => nameAt(at, "this"),
  SuperKeyword: (_context, _node, at) => nameAt(at, "super"),
  Identifier(_context, node: ts.Identifier, at) {
    if (at.start === at.end) return otherAt(at);
    return node.escapedText === "undefined" ? constantAt(at, undefined) : nameAt(at, textOf(node));
  },
  TemplateExpression(context, node: ts.TemplateExpression, at) {
    const piece = (part: ts.TemplateLiteralLikeNode) =>
      part.text ? [constantAt(range(context, part), part.text)] : [];
    const parts = node.templateSpans.flatMap((span) => [lower(context, span.expression), ...piece(span.literal)]);
    return { kind: "template", start: at.start, end: at.end, parts: [...piece(node.head), ...parts] };
  },
  ObjectLiteralExpression: (context, node: ts.ObjectLiteralExpression, at) => ({
    kind: "object",
    start: at.start,
    end: at.end,
    entries: lowerEach(context, at, node.properties, lowerEntry),
    broken: isBroken(context, at, "}"),
  }),
  ArrayLiteralExpression: (context, node: ts.ArrayLiteralExpression, at) => ({
    kind: "list",
    start: at.start,
    end: at.end,
    items: lowerEach(context, at, node.elements, lowerElement),
    broken: isBroken(context, at, "]"),
  }),
  PropertyAccessExpression: (context, node: ts.PropertyAccessExpression, at) =>
    member(context, node, constantAt(range(context, node.name), textOf(node.name)), at),
  ElementAccessExpression: (context, node: ts.ElementAccessExpression, at) =>
    member(context, node, lower(context, node.argumentExpression), at),
  CallExpression: lowerCall,
  NewExpression: lowerCall,
  ArrowFunction: lowerFunction,
  FunctionExpression: lowerFunction,
  ClassExpression: lowerClass,
  ParenthesizedExpression: inner,
  NonNullExpression: inner,
  AwaitExpression: inner,
  ExpressionWithTypeArguments: inner,
  AsExpression: cast,
  SatisfiesExpression: cast,
  TypeAssertionExpression: cast,
  ConditionalExpression: (context, node: ts.ConditionalExpression, at) => ({
    kind: "conditional",
    start: at.start,
    end: at.end,
    test: lower(context, node.condition),
    yes: lower(context, node.whenTrue),
    no: lower(context, node.whenFalse),
  }),
  BinaryExpression: lowerBinary,
  PrefixUnaryExpression: lowerUnary,
  PostfixUnaryExpression: lowerUnary,
  TypeOfExpression: (context, node: ts.TypeOfExpression, at) => ({
    kind: "operation",
    start: at.start,
    end: at.end,
    name: "typeOf",
    args: [inner(context, node)],
  }),
  VoidExpression: (context, node: ts.VoidExpression, at) => ({
    kind: "operation",
    start: at.start,
    end: at.end,
    name: "last",
    args: [inner(context, node), constantAt(at, undefined)],
  }),
  DeleteExpression(context, node: ts.DeleteExpression, at) {
    const target = inner(context, node);
    return target.kind === "member" ? { kind: "delete", start: at.start, end: at.end, target } : otherAt(at, [target]);
  },
});

const operatorOf = byKind<BinaryOperator>({
  PlusToken: "+",
  MinusToken: "-",
  AsteriskToken: "*",
  EqualsEqualsEqualsToken: "==",
  EqualsEqualsToken: "~=",
  LessThanToken: "<",
  LessThanEqualsToken: "<=",
  GreaterThanToken: ">",
  GreaterThanEqualsToken: ">=",
  InKeyword: "in",
  AmpersandAmpersandToken: "and",
  BarBarToken: "or",
  QuestionQuestionToken: "??",
});
const negatedOperatorOf = byKind<BinaryOperator>({ ExclamationEqualsEqualsToken: "==", ExclamationEqualsToken: "~=" });
const assigningOperatorOf = byKind<BinaryOperator>({
  PlusEqualsToken: "+",
  MinusEqualsToken: "-",
  AsteriskEqualsToken: "*",
  AmpersandAmpersandEqualsToken: "and",
  BarBarEqualsToken: "or",
  QuestionQuestionEqualsToken: "??",
});

export function lower(context: Context, node: ts.Node): Expression {
  const at = range(context, node);
  return lowererOf(node)?.(context, node as never, at) ?? otherAt(at, partsOf(context, node));
}

export function lowerKey(context: Context, name: ts.PropertyName): Expression {
  if (is<ts.ComputedPropertyName>(name, "ComputedPropertyName")) return lower(context, name.expression);
  return constantAt(range(context, name), "escapedText" in name ? textOf(name) : name.text);
}

/** The parser puts one more underscore before a name that starts with two. */
export function textOf({ escapedText }: ts.Identifier | ts.PrivateIdentifier): string {
  const name = escapedText as string;
  return name.startsWith("___") ? name.slice(1) : name;
}

function partsOf(context: Context, node: ts.Node, parts: Expression[] = []): Expression[] {
  parser().forEachChild(node, (child) => {
    if (lowererOf(child)) parts.push(lower(context, child));
    else partsOf(context, child, parts);
  });
  return parts;
}

function lowerEntry(context: Context, node: ts.ObjectLiteralElementLike): EntryNode | SpreadNode {
  const at = range(context, node);
  if (is<ts.SpreadAssignment>(node, "SpreadAssignment"))
    return { kind: "spread", start: at.start, end: at.end, value: inner(context, node) };
  const key = lowerKey(context, node.name);
  if (is<ts.ShorthandPropertyAssignment>(node, "ShorthandPropertyAssignment"))
    return entryOf(key, lower(context, node.name), at);
  if (!is<ts.PropertyAssignment>(node, "PropertyAssignment")) {
    const method = { ...lowerFunction(context, node, at), getter: is(node, "GetAccessor") };
    return entryOf(key, is(node, "MethodDeclaration") ? method : otherAt(at, [method]), at);
  }
  const written = range(context, node.initializer);
  // An entry whose value is still to be typed takes the next key for it.
  const tookNextKey = context.errors.length > 0 && context.text[node.end] === ":";
  const entry = entryOf(key, tookNextKey ? otherAt(written) : lower(context, node.initializer), at, node.name.end);
  entry.valueStart = written.start;
  return entry;
}

function lowerElement(context: Context, node: ts.Expression): Element {
  return is<ts.SpreadElement>(node, "SpreadElement")
    ? { kind: "spread", ...range(context, node), value: inner(context, node) }
    : lower(context, node);
}

function lowerEach<Node extends ts.Node, Lowered extends Element | EntryNode>(
  context: Context,
  literal: Range,
  nodes: readonly Node[],
  lowerOne: (context: Context, node: Node) => Lowered,
): Lowered[] {
  const rangeOf = (node: Node): Range => range(context, node);
  return lowerEntries(context.program, literal, nodes, rangeOf, (node) => lowerOne(context, node));
}

function isBroken({ errors, text }: Context, { start, end }: Range, closer: string): boolean {
  if (errors.length === 0) return false;
  const next = parser().skipTrivia(text, end);
  return text[end - 1] !== closer || errors.some((error) => start < error && error <= next);
}

function member(context: Context, node: ts.AccessExpression, key: Expression, { start, end }: Range): Expression {
  return {
    kind: "member",
    start,
    end,
    object: inner(context, node),
    key,
    optional: (node.flags & OPTIONAL_CHAIN) !== 0,
  };
}

function lowerCall(context: Context, node: ts.CallExpression | ts.NewExpression, at: Range): Expression {
  const args = (node.arguments ?? []).map((argument) => lowerElement(context, argument));
  const callee = inner(context, node);
  const [first] = args;
  const loads = is(node.expression, "ImportKeyword") || (callee.kind === "name" && callee.name === "require");
  if (loads && first?.kind === "constant" && typeof first.value === "string") {
    context.program.imports.push(first.value);
    return { kind: "import", start: at.start, end: at.end, specifier: first.value };
  }
  const isSuper = callee.kind === "name" && callee.name === "super";
  const target: Expression = isSuper
    ? { ...callee, kind: "member", object: callee, key: constantAt(callee, "constructor") }
    : callee;
  return { kind: "call", start: at.start, end: at.end, callee: target, args };
}

function lowerUnary(
  context: Context,
  node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  at: Range,
): Expression {
  const { SyntaxKind } = parser();
  const operand = lower(context, node.operand);
  if (node.operator === SyntaxKind.ExclamationToken) return { kind: "not", start: at.start, end: at.end, operand };
  if (node.operator === SyntaxKind.MinusToken && operand.kind === "constant" && typeof operand.value === "number")
    return constantAt(at, -operand.value);
  const steps = node.operator === SyntaxKind.PlusPlusToken || node.operator === SyntaxKind.MinusMinusToken;
  return steps ? changed(operand, [], at) : otherAt(at, [operand]);
}

function lowerBinary(context: Context, node: ts.BinaryExpression, at: Range): Expression {
  const { SyntaxKind } = parser();
  const token = node.operatorToken;
  if (token.kind === SyntaxKind.EqualsToken || assigningOperatorOf(token)) {
    const value = lower(context, node.right);
    return {
      kind: "assign",
      start: at.start,
      end: at.end,
      target: lowerTarget(context, node.left),
      value,
      operator: assigningOperatorOf(token),
    };
  }
  if (token.kind === SyntaxKind.PlusToken) return lowerSum(context, node, at);
  const [left, right] = [lower(context, node.left), lower(context, node.right)];
  const operator = operatorOf(token) ?? negatedOperatorOf(token);
  if (operator) {
    const binary = { kind: "binary", start: at.start, end: at.end, operator, left, right } as const;
    return operatorOf(token) ? binary : { kind: "not", start: at.start, end: at.end, operand: binary };
  }
  if (token.kind === SyntaxKind.CommaToken)
    return { kind: "operation", start: at.start, end: at.end, name: "last", args: [left, right] };
  const assigns = SyntaxKind.FirstAssignment <= token.kind && token.kind <= SyntaxKind.LastAssignment;
  return assigns ? changed(left, [right], at) : otherAt(at, [left, right]);
}

/** A long chain of `+` nests as deep as it is long, so one that starts with a string is read as a template. */
function lowerSum(context: Context, node: ts.BinaryExpression, at: Range): Expression {
  const parts: Expression[] = [];
  let rest: ts.Expression = node;
  for (; is<ts.BinaryExpression>(rest, "BinaryExpression") && is(rest.operatorToken, "PlusToken"); rest = rest.left)
    parts.push(lower(context, rest.right));
  const first = lower(context, rest);
  parts.reverse();
  if (first.kind === "template" || (first.kind === "constant" && typeof first.value === "string"))
    return { kind: "template", start: at.start, end: at.end, parts: [first, ...parts] };
  return parts.reduce((left, right, index) => {
    const end = index === parts.length - 1 ? at.end : right.end;
    return { kind: "binary", start: at.start, end, operator: "+", left, right };
  }, first);
}

/** Arithmetic on a variable that is not worked out. */
function changed(target: Expression, parts: Expression[], at: Range): Expression {
  const value = otherAt(at, parts);
  return target.kind === "name" || target.kind === "member"
    ? { kind: "assign", start: at.start, end: at.end, target, value }
    : value;
}
