import type { Expression, Statement } from "../../evaluator/syntax";
import { assignment, lowerRun, NOTHING, otherAt, withType } from "../nodes";
import { dottedName } from "./calls";
import { lowerClass } from "./classes";
import { blockOf, type Context, child, declare, split, textOf } from "./context";
import { lowerFor, lowerIf, lowerTry, lowerWhile, lowerWith } from "./control";
import { lower, lowerSequence, partsOf } from "./expressions";
import { lowerDefinition } from "./functions";
import { lowerImport } from "./imports";
import { lowerMatch } from "./match";
import { ARITHMETIC } from "./operators";
import { ERROR, type Node } from "./parser";
import { lowerTarget } from "./patterns";
import { declareAlias, declareType } from "./types";

type Lower = (context: Context, node: Node) => Statement;

const LOWERERS = new Map<string, Lower>([
  ["ExpressionStatement", lowerExpression],
  ["YieldStatement", (context, node) => evaluation(lower(context, node))],
  ["AssignStatement", lowerAssignment],
  ["UpdateStatement", lowerUpdate],
  ["DeleteStatement", lowerDelete],
  ["ReturnStatement", lowerReturn],
  ["RaiseStatement", (context, node) => ({ kind: "throw", value: otherAt(node, partsOf(context, node.children)) })],
  ["AssertStatement", lowerAssert],
  ["BreakStatement", ({ scope }) => ({ kind: "break", label: scope.breakLabel })],
  ["ContinueStatement", () => ({ kind: "continue" })],
  ["PassStatement", () => NOTHING],
  ["ScopeStatement", lowerScope],
  ["TypeDefinition", lowerAlias],
  ["ImportStatement", (context, node) => lowerImport(context, node)],
  ["StatementGroup", lowerBody],
  ["Body", lowerBody],
  ["IfStatement", (context, node) => lowerIf(context, node)],
  ["WhileStatement", (context, node) => lowerWhile(context, node)],
  ["ForStatement", (context, node) => lowerFor(context, node)],
  ["TryStatement", (context, node) => lowerTry(context, node)],
  ["WithStatement", (context, node) => lowerWith(context, node)],
  ["MatchStatement", (context, node) => lowerMatch(context, node)],
  ["FunctionDefinition", (context, node) => lowerDefinition(context, node, [])],
  ["ClassDefinition", (context, node) => lowerClass(context, node, [])],
  ["DecoratedStatement", lowerDecorated],
]);

const EXITS = /^(sys\.exit|exit|quit)$/;

export function lowerStatement(context: Context, node: Node | undefined): Statement {
  if (!node) return NOTHING;
  const lowerer = LOWERERS.get(node.name);
  if (lowerer) return lowerer(context, node);
  return node.children.length > 0 ? evaluation(otherAt(node, partsOf(context, node.children))) : NOTHING;
}

export function evaluation(value: Expression): Statement {
  return { kind: "expression", value };
}

/** A definition, and the decorators above it. */
export function undecorated(node: Node): { definition: Node; decorators: Node[] } {
  const decorators = node.children.filter(({ name }) => name === "Decorator");
  return { definition: decorators.length > 0 ? (node.children.at(-1) ?? node) : node, decorators };
}

/** Lowers the statements of a module or a body. */
export function lowerEach<Lowered extends Statement | undefined>(
  { program }: Context,
  nodes: Node[],
  lowerOne: (node: Node) => Lowered,
): Lowered[] {
  return lowerRun(program, nodes[0]?.name === ":" ? nodes.slice(1) : nodes, (node) => node, lowerOne);
}

function lowerBody(context: Context, { children }: Node): Statement {
  const statements = lowerEach(context, children, (node) => lowerStatement(context, node));
  return blockOf(statements.filter((statement) => statement !== NOTHING));
}

function lowerDecorated(context: Context, node: Node): Statement {
  const { definition, decorators } = undecorated(node);
  if (definition.name === "ClassDefinition") return lowerClass(context, definition, decorators);
  return definition.name === "FunctionDefinition" ? lowerDefinition(context, definition, decorators) : NOTHING;
}

function lowerExpression(context: Context, node: Node): Statement {
  const value = lowerSequence(context, node.children, node);
  const called = value.kind === "call" ? dottedName(value.callee) : "";
  if (EXITS.test(called)) return { kind: "throw", value };
  if (called !== "exec" || context.scope !== context.module) return evaluation(value);
  // Code that is run in the module may give any of its names another value.
  const names = [...context.module.locals].map((name) => declare(context, node, name));
  return blockOf([evaluation(value), ...names.map((name) => assignment(name, otherAt(node)))]);
}

function lowerAssignment(context: Context, node: Node): Statement {
  const annotation = child(node, "TypeDef");
  const targets = split(annotation ? node.children.filter((each) => each !== annotation) : node.children, "AssignOp");
  const hasValue = child(node, "AssignOp") !== undefined;
  const written = hasValue && targets.length > 1 ? targets.pop() : undefined;
  const plain = lowerSequence(context, written ?? [], node);
  const value = withType(plain, declareType(context, plain, annotation?.children[1]));
  if (!hasValue) return NOTHING;
  const [first] = targets;
  if (written?.length === 1 && first?.length === 1 && context.scope === context.module)
    declareAlias(context, first[0], written[0]);
  const assigned = targets.reduceRight((given, nodes): Expression => {
    const target = lowerTarget(context, nodes);
    return { kind: "assign", start: target.start, end: given.end, target, value: given };
  }, value);
  return evaluation(assigned);
}

function lowerUpdate(context: Context, node: Node): Statement {
  const [first, sign, ...rest] = node.children as [Node, Node, ...Node[]];
  const value = lowerSequence(context, rest, node);
  const target = lowerTarget(context, [first]);
  const operator = ARITHMETIC.get(textOf(context, sign).slice(0, -1));
  if (!operator) return assignment(target, otherAt(node, [value]));
  return evaluation({ kind: "assign", start: node.start, end: value.end, target, value, operator });
}

function lowerDelete(context: Context, node: Node): Statement {
  const deletions = split(node.children.slice(1), ",").map((nodes) => {
    const target = lowerTarget(context, nodes);
    if (target.kind !== "member") return assignment(target, otherAt(target));
    return evaluation({ kind: "delete", start: target.start, end: target.end, target });
  });
  return blockOf(deletions);
}

function lowerReturn(context: Context, node: Node): Statement {
  const nodes = node.children.slice(1);
  if (nodes.length === 0) return { kind: "return" };
  const value = lowerSequence(context, nodes, node);
  return { kind: "return", value: withType(value, declareType(context, value, context.scope.returns)) };
}

function lowerAssert(context: Context, node: Node): Statement {
  const test = lowerSequence(context, node.children.slice(1, 2), node);
  return { kind: "if", test, yes: NOTHING, no: { kind: "throw" } };
}

function lowerScope(context: Context, { children: [keyword, ...rest], start, end }: Node): Statement {
  const { scope, module } = context;
  context.program.premises?.push({ start, end, isLocal: true });
  for (const [node] of split(rest, ",")) {
    const name = textOf(context, node);
    scope.outer ??= new Set();
    scope.outer.add(name);
    if (keyword?.name === "global") module.locals.add(name);
  }
  return NOTHING;
}

function lowerAlias(context: Context, { children }: Node): Statement {
  const [name, type] = [children[1], children.at(-1)];
  if (name && type && type.name !== ERROR) declareAlias(context, name, type);
  return NOTHING;
}
