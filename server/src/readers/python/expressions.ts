import type { Element, EntryNode, Expression, ObjectNode, SpreadNode } from "../../evaluator/syntax";
import type { Range } from "../../values/value";
import { constantAt, entryOf, lowerEntries, nameAt, objectAt, otherAt } from "../nodes";
import { lowerCall } from "./calls";
import { lowerComprehension } from "./comprehensions";
import { type Context, inside, listAt, operationAt, rangeOver, split, textOf, unknownCallAt } from "./context";
import { lowerLambda } from "./functions";
import { lowerBinary, lowerUnary } from "./operators";
import { ERROR, type Node } from "./parser";
import { lowerTarget } from "./patterns";
import { lowerString } from "./templates";

type Lower = (context: Context, node: Node) => Expression;

const lowerList: Lower = (context, node) => listAt(node, lowerElements(context, inside(node)), node.broken);

const LOWERERS = new Map<string, Lower>([
  ["VariableName", lowerName],
  ["Number", lowerNumber],
  ["Boolean", (context, node) => constantAt(node, context.text[node.start] === "T")],
  ["None", (_context, node) => constantAt(node, null)],
  ["Ellipsis", (_context, node) => otherAt(node)],
  ["String", (context, node) => lowerString(context, node)],
  ["FormatString", (context, node) => lowerString(context, node)],
  ["ContinuedString", (context, node) => lowerString(context, node)],
  ["ArrayExpression", lowerList],
  ["TupleExpression", lowerList],
  ["SetExpression", (context, node) => operationAt(node, "toSet", [lowerList(context, node)])],
  ["DictionaryExpression", lowerDictionary],
  ["ComprehensionExpression", lowerGenerated],
  ["ArrayComprehensionExpression", lowerGenerated],
  ["SetComprehensionExpression", (context, node) => operationAt(node, "toSet", [lowerGenerated(context, node)])],
  [
    "DictionaryComprehensionExpression",
    (context, node) => operationAt(node, "toObject", [lowerGenerated(context, node)]),
  ],
  ["ParenthesizedExpression", (context, node) => lowerSequence(context, inside(node), node)],
  ["AwaitExpression", (context, node) => lowerSequence(context, node.children.slice(1), node)],
  ["MemberExpression", lowerMember],
  ["CallExpression", (context, node) => lowerCall(context, node)],
  ["LambdaExpression", (context, node) => lowerLambda(context, node)],
  ["BinaryExpression", (context, node) => lowerBinary(context, node)],
  ["UnaryExpression", (context, node) => lowerUnary(context, node)],
  ["ConditionalExpression", lowerConditional],
  ["NamedExpression", (context, node) => lowerNamed(context, node.children)],
  ["YieldExpression", lowerYield],
  ["YieldStatement", lowerYield],
]);

/** These are read in part when they hold an error. Any other such expression is unknown. */
const TOLERANT = /^(Array|Tuple|Dictionary|Call|Await)Expression$|String$/;

export function lower(context: Context, node: Node): Expression {
  const lowerer = node.broken && !TOLERANT.test(node.name) ? undefined : LOWERERS.get(node.name);
  return lowerer ? lowerer(context, node) : otherAt(node, partsOf(context, node.children));
}

/** The expressions among some nodes, however deep. */
export function partsOf(context: Context, nodes: Node[]): Expression[] {
  return nodes.flatMap((node) => (LOWERERS.has(node.name) ? lower(context, node) : partsOf(context, node.children)));
}

/** One expression, or a tuple without parentheses. `at` stands in when there are no nodes. */
export function lowerSequence(context: Context, nodes: Node[], at: Range): Expression {
  const [only, other] = nodes;
  if (only && !other) return lower(context, only);
  if (!only || nodes.some(({ name }) => name === ERROR)) return otherAt(at, partsOf(context, nodes));
  return listAt(rangeOver(nodes), lowerElements(context, nodes));
}

/** An item or an argument. */
export function lowerElement(context: Context, nodes: [Node, ...Node[]]): Element {
  const [first, second] = nodes;
  const starred = starredIn(context, nodes);
  if (starred) return spreadAt(rangeOver(nodes), lower(context, starred));
  return second ? otherAt(rangeOver(nodes), partsOf(context, nodes)) : lower(context, first);
}

/** What follows the star of `*name`. Where the parser takes no star, it was shown a sign in its place. */
export function starredIn(context: Context, [first, second, third]: [Node, ...Node[]]): Node | undefined {
  if (context.text[first.start] !== "*" || third) return undefined;
  return first.name === "*" ? second : first.children[1];
}

/** `name := value` */
export function lowerNamed(context: Context, nodes: Node[]): Expression {
  const value = lowerSequence(context, nodes.slice(2), rangeOver(nodes));
  return { kind: "assign", ...rangeOver(nodes), target: lowerTarget(context, nodes.slice(0, 1)), value };
}

/** `key: value`, `key=value` or `**value`. Undefined for one that is not finished, or the hole `**_` left in its place. */
export function lowerEntry(
  context: Context,
  nodes: [Node, ...Node[]],
  key?: Expression,
): EntryNode | SpreadNode | undefined {
  const [first, second, value, more] = nodes;
  const at = rangeOver(nodes);
  if (first.name === "**" && second && !value)
    return textOf(context, second) === "_" ? undefined : spreadAt(at, lower(context, second));
  if (!value || !(key || second?.name === ":")) return undefined;
  const written = more ? otherAt(rangeOver(nodes.slice(2)), partsOf(context, nodes.slice(2))) : lower(context, value);
  const entry = entryOf(key ?? lower(context, first), written, at, first.end);
  entry.valueStart = value.start;
  return entry;
}

export function objectOf(at: Range, entries: (EntryNode | SpreadNode | undefined)[], broken: boolean): ObjectNode {
  const finished = entries.filter((entry) => entry !== undefined);
  const object = objectAt(at, finished);
  object.broken = broken || finished.length < entries.length;
  return object;
}

function lowerElements(context: Context, nodes: Node[]): Element[] {
  const groups = split(nodes, ",");
  return lowerEntries(context.program, rangeOver(nodes), groups, rangeOver, (group) => lowerElement(context, group));
}

function spreadAt({ start, end }: Range, value: Expression): SpreadNode {
  return { kind: "spread", start, end, value };
}

function lowerName(context: Context, node: Node): Expression {
  const name = textOf(context, node);
  const { attributes } = context.scope;
  if (name === "yield") return lowerYield(context, node);
  context.reads.add(name);
  return nameAt(node, attributes?.names.has(name) ? attributes.prefix + name : name);
}

function lowerNumber(context: Context, node: Node): Expression {
  const value = Number(textOf(context, node).replaceAll("_", ""));
  return Number.isFinite(value) ? constantAt(node, value) : otherAt(node);
}

function lowerDictionary(context: Context, node: Node): Expression {
  const groups = split(inside(node), ",");
  const entries = lowerEntries(context.program, node, groups, rangeOver, (group) => lowerEntry(context, group));
  return objectOf(node, entries, node.broken);
}

function lowerGenerated(context: Context, node: Node): Expression {
  return lowerComprehension(context, inside(node), node);
}

function lowerConditional(context: Context, node: Node): Expression {
  const [yes, test, no] = partsOf(context, node.children);
  return yes && test && no ? { kind: "conditional", start: node.start, end: node.end, test, yes, no } : otherAt(node);
}

function lowerYield(context: Context, node: Node): Expression {
  context.scope.yields = true;
  return otherAt(node, partsOf(context, node.children));
}

function lowerMember(context: Context, node: Node): Expression {
  const [owner, subscript, property] = node.children as [Node, Node, Node?];
  const { start, end } = node;
  if (property && context.submodules.size > 0 && context.submodules.has(textOf(context, node)))
    return { kind: "import", start, end, specifier: textOf(context, node) };
  const object = lower(context, owner);
  if (!property) return lowerSubscript(context, object, inside(subscript), node);
  const name = textOf(context, property);
  if (name === "value" && isEnumMember(object)) return object;
  if (name === "__dict__") return unknownCallAt(node, [object]);
  return { kind: "member", start, end, object, key: constantAt(property, name) };
}

/** An enum's members are read as their values. */
function isEnumMember(node: Expression): boolean {
  return node.kind === "member" && node.key.kind === "constant" && /^[A-Z][A-Z\d_]*$/.test(String(node.key.value));
}

function lowerSubscript(context: Context, object: Expression, nodes: Node[], { start, end }: Range): Expression {
  const at = { start, end };
  const [slice, more] = nodes;
  if (slice?.name !== "Slice" || more) return { kind: "member", ...at, object, key: lowerSequence(context, nodes, at) };
  const bounds = [constantAt(at, undefined)];
  for (const part of slice.children) {
    if (part.name === ":") bounds.push(constantAt(at, undefined));
    else bounds[bounds.length - 1] = lower(context, part);
  }
  return operationAt(at, "slice", bounds.length > 2 ? [object, otherAt(at, bounds)] : [object, ...bounds]);
}
