import {
  type CallNode,
  CONSTRUCTOR,
  type Element,
  type EntryNode,
  type Expression,
  type SpreadNode,
} from "../../evaluator/syntax";
import type { Range } from "../../values/value";
import { constantAt, nameAt, otherAt, withType } from "../nodes";
import { lowerComprehension } from "./comprehensions";
import {
  binaryAt,
  type Context,
  child,
  inside,
  listAt,
  memberAt,
  operationAt,
  split,
  textOf,
  unknownCallAt,
} from "./context";
import { lower, lowerElement, lowerEntry, lowerNamed, objectOf, partsOf } from "./expressions";
import type { Node } from "./parser";
import { lowerFormat } from "./templates";
import { declareType } from "./types";

/** The SDK's classes for the blocks of a reply. */
const BLOCK_CLASS = /^(?:Beta)?(Text|ToolUse|ServerToolUse|Thinking|RedactedThinking)Block$/;

export function lowerCall(context: Context, node: Node): Expression {
  const [target, list] = node.children as [Node, Node?];
  const callee = lower(context, target);
  const call: CallNode = { kind: "call", start: node.start, end: node.end, callee, args: [] };
  if (list) addArguments(context, call, list);
  const name = dottedName(callee);
  const special = call.keywords?.broken ? undefined : (asBuiltin(call, name) ?? asMethod(call));
  if (special) return special;
  if (context.scope.attributes && !context.scope.isDeclaration && /^(\w+\.)?[fF]ield$/.test(name))
    return defaultOf(call) ?? call;
  return /^(typing\.)?cast$/.test(name) && list ? withType(call, declareType(context, call, list.children[1])) : call;
}

/** What follows the `@`. The parser gives its dotted name as a flat list. */
export function lowerDecorator(context: Context, node: Node): Expression {
  const [first, ...names] = node.children.filter(({ name }) => name === "VariableName");
  if (!first || node.broken) return otherAt(node, partsOf(context, node.children));
  const { start } = first;
  const callee = names.reduce<Expression>(
    (object, name) => ({ kind: "member", start, end: name.end, object, key: constantAt(name, textOf(context, name)) }),
    lower(context, first),
  );
  const list = child(node, "ArgList");
  return list ? callWith(context, callee, list) : callee;
}

export function callWith(context: Context, callee: Expression, list: Node): CallNode {
  const call: CallNode = { kind: "call", start: callee.start, end: list.end, callee, args: [] };
  addArguments(context, call, list);
  return call;
}

/** `a.b.c`, or as much of its end as consists of names. */
export function dottedName(node: Expression): string {
  if (node.kind === "name") return node.name;
  return node.kind === "member" && node.key.kind === "constant" ? `${dottedName(node.object)}.${node.key.value}` : "";
}

export function lastName(node: Expression): string {
  return node.kind === "member" && node.key.kind === "constant" ? String(node.key.value) : dottedName(node);
}

/** Whether a value is of a class. Any other class than those known here gives an unknown answer. */
export function instanceTest(at: Range, value: Expression, type: Expression): Expression {
  const name = lastName(type);
  const block = BLOCK_CLASS.exec(name)?.[1]?.replace(/\B[A-Z]/g, "_$&");
  if (block) return binaryAt(at, "==", memberAt(at, value, "type"), constantAt(at, block.toLowerCase()));
  if (name === "str") return binaryAt(at, "==", operationAt(at, "typeOf", [value]), constantAt(at, "string"));
  return name === "list" ? operationAt(at, "isList", [value]) : operationAt(at, "inspect", [value, type]);
}

function addArguments(context: Context, call: CallNode, list: Node): void {
  const nodes = inside(list);
  if (!list.broken && nodes.some(({ name }) => name === "for")) {
    call.args.push(lowerComprehension(context, nodes, list));
    return;
  }
  const entries: (EntryNode | SpreadNode | undefined)[] = [];
  for (const group of split(nodes, ",")) {
    const [first, second] = group;
    const sign = second?.name === "AssignOp" ? textOf(context, second) : undefined;
    if (sign === "=") entries.push(lowerEntry(context, group, constantAt(first, textOf(context, first))));
    else if (sign) call.args.push(lowerNamed(context, group));
    // Behind a keyword, a bare name is a keyword that is still being typed.
    else if (first.name === "**" || (entries.length > 0 && first.name !== "*"))
      entries.push(lowerEntry(context, group));
    else call.args.push(lowerElement(context, group));
  }
  if (entries.length === 0 && (call.args.length > 0 || !takesFields(call.callee))) return;
  // What a constructor makes is written as the whole call, which a fix may replace.
  const at = /^(dict|[A-Z]\w*)$/.test(lastName(call.callee)) ? call : list;
  call.keywords = objectOf(at, entries, list.broken);
  call.keywords.unique = true;
}

/** An empty argument list that is a request or an object to be filled in. */
function takesFields(callee: Expression): boolean {
  return callee.kind === "member" ? lastName(callee.object) === "messages" : /^dict$|Param$/.test(lastName(callee));
}

/** Functions whose arguments are not in the order or form of the operation that they mean. */
function asBuiltin(call: CallNode, name: string): Expression | undefined {
  const [first, second, third] = call.args;
  if (name === "super") return nameAt(call, "super");
  if (name === "asyncio.gather") return listAt(call, call.args);
  if (!isValue(first)) return undefined;
  if (name === "asyncio.to_thread") {
    call.callee = first;
    call.args.shift();
  }
  if (isValue(second) && lastName(call.callee) === "run_in_executor") {
    call.callee = second;
    call.args.splice(0, 2);
  }
  if (!isValue(second) || third) return undefined;
  if (name === "isinstance") return instanceTest(call, first, second);
  const hasCallback = first.kind !== "constant" && !call.keywords;
  return (name === "map" || name === "filter") && hasCallback ? operationAt(call, name, [second, first]) : undefined;
}

function asMethod(call: CallNode): Expression | undefined {
  const { callee, args } = call;
  if (callee.kind !== "member") return undefined;
  const { object } = callee;
  const name = lastName(callee);
  if (name === "clear" || name === "popitem") return unknownCallAt(call, [object]);
  if (name === "__init__") {
    // `Base.__init__(self)` does what `super().__init__()` does.
    if (dottedName(object) !== "super") args.shift();
    call.callee = memberAt(callee, nameAt(object, "super"), CONSTRUCTOR);
  }
  if (object.kind !== "constant" || typeof object.value !== "string") return undefined;
  if (name === "join" && isValue(args[0])) return operationAt(call, "join", [args[0], object]);
  const given = name === "format" ? argumentsByName(call) : undefined;
  return given && lowerFormat(call, object.value, given);
}

/** A field of a dataclass or a model stands for its default. */
function defaultOf(field: CallNode): Expression | undefined {
  const given = argumentsByName(field);
  return given?.get("default") ?? given?.get("0");
}

/** Undefined when a spread hides some. */
function argumentsByName({ args, keywords }: CallNode): Map<string, Expression> | undefined {
  const given = new Map<string, Expression>();
  for (const [index, each] of [...args, ...(keywords?.entries ?? [])].entries()) {
    if (each.kind === "spread") return undefined;
    if (each.kind !== "entry") given.set(String(index), each);
    else if (each.key.kind === "constant") given.set(String(each.key.value), each.value);
  }
  return given;
}

function isValue(element: Element | undefined): element is Expression {
  return element !== undefined && element.kind !== "spread";
}
