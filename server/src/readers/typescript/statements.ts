import type ts from "typescript";
import type { Block, EachNode, Expression, Statement } from "../../evaluator/syntax";
import { assignment, constantAt, entryOf, lowerRun, NOTHING, nameAt, objectAt, otherAt } from "../nodes";
import { type Context, range } from "./context";
import { lower, lowerKey, textOf } from "./expressions";
import { lowerClass, lowerFunction } from "./functions";
import { byKind, hasModifier, is } from "./parser";
import { lowerBinding, lowerTarget } from "./patterns";
import { annotated } from "./types";

/** Adds the names that the statement declares to `locals`. */
type Lower = (context: Context, node: never, locals: string[]) => Statement;

/** `let`, `const` and `using`. */
const BLOCK_SCOPED: ts.NodeFlags.BlockScoped = 7;
export const DEFAULT_EXPORT = "*default";

const lowererOf = byKind<Lower>({
  ExpressionStatement: (context, node: ts.ExpressionStatement) => ({
    kind: "expression",
    value: lower(context, node.expression),
  }),
  VariableStatement: (context, node: ts.VariableStatement, locals) =>
    lowerVariables(context, node.declarationList, locals, hasModifier(node, "DeclareKeyword")),
  FunctionDeclaration: (context, node: ts.FunctionDeclaration, locals) =>
    node.body ? declare(context, node, lowerFunction(context, node, range(context, node)), locals) : NOTHING,
  ClassDeclaration: (context, node: ts.ClassDeclaration, locals) =>
    declare(context, node, lowerClass(context, node, range(context, node)), locals),
  EnumDeclaration: (context, node: ts.EnumDeclaration, locals) =>
    declare(context, node, lowerEnum(context, node), locals),
  ModuleDeclaration: lowerNamespace,
  Block: (context, node: ts.Block) => lowerBlock(context, node.statements),
  IfStatement: (context, node: ts.IfStatement) => ({
    kind: "if",
    test: lower(context, node.expression),
    yes: lowerBody(context, node.thenStatement),
    no: node.elseStatement && lowerBody(context, node.elseStatement),
  }),
  ReturnStatement: (context, { expression }: ts.ReturnStatement) => ({
    kind: "return",
    value: expression && annotated(context, lower(context, expression), context.function.returns),
  }),
  ThrowStatement: (context, node: ts.ThrowStatement) => ({ kind: "throw", value: lower(context, node.expression) }),
  BreakStatement: (_context, { label }: ts.BreakStatement) => ({ kind: "break", label: label && textOf(label) }),
  ContinueStatement: (_context, { label }: ts.ContinueStatement) => ({
    kind: "continue",
    label: label && textOf(label),
  }),
  LabeledStatement(context, node: ts.LabeledStatement) {
    const label = textOf(node.label);
    const body = lowerBody(context, node.statement);
    const loop = body.kind === "block" ? body.body.at(-1) : body;
    if (loop?.kind === "loop" || loop?.kind === "each") if (!is(node.statement, "Block")) loop.label = label;
    return { kind: "breakable", label, body };
  },
  WhileStatement: (context, node: ts.WhileStatement) => ({
    kind: "loop",
    test: lower(context, node.expression),
    body: lowerBody(context, node.statement),
  }),
  DoStatement(context, node: ts.DoStatement) {
    const exit: Statement = { kind: "if", test: lower(context, node.expression), yes: NOTHING, no: { kind: "break" } };
    return { kind: "loop", body: { kind: "block", locals: [], body: [lowerBody(context, node.statement), exit] } };
  },
  ForStatement(context, { initializer, condition, incrementor, statement }: ts.ForStatement) {
    const locals: string[] = [];
    const start: Statement = is<ts.VariableDeclarationList>(initializer, "VariableDeclarationList")
      ? lowerVariables(context, initializer, locals, false)
      : { kind: "expression", value: initializer ? lower(context, initializer) : otherAt(range(context, statement)) };
    const [test, update] = [condition, incrementor].map((node) => node && lower(context, node));
    return {
      kind: "block",
      locals,
      body: [start, { kind: "loop", test, update, body: lowerBody(context, statement) }],
    };
  },
  ForOfStatement: (context, node: ts.ForOfStatement) => lowerEach(context, node, lower(context, node.expression)),
  ForInStatement(context, node: ts.ForInStatement) {
    const object = lower(context, node.expression);
    return lowerEach(context, node, {
      kind: "operation",
      start: object.start,
      end: object.end,
      name: "keys",
      args: [object],
    });
  },
  SwitchStatement: lowerSwitch,
  TryStatement(context, { tryBlock, catchClause, finallyBlock }: ts.TryStatement) {
    const handler = catchClause && lowerBlock(context, catchClause.block.statements);
    if (handler && catchClause.variableDeclaration)
      lowerBinding(context, catchClause.variableDeclaration.name, handler.locals);
    const finalizer = finallyBlock && lowerBlock(context, finallyBlock.statements);
    return { kind: "try", body: lowerBlock(context, tryBlock.statements), handler, finalizer };
  },
});

/** Function declarations come first, since they can be called from above. */
export function lowerStatements(
  context: Context,
  nodes: readonly ts.Statement[],
  locals: string[],
  lowerOne = lowerStatement,
): Statement[] {
  const hoisted: Statement[] = [];
  const others: Statement[] = [];
  const add = (node: ts.Statement): Statement => {
    const statement = lowerOne(context, node, locals);
    (is(node, "FunctionDeclaration") ? hoisted : others).push(statement);
    return statement;
  };
  lowerRun(context.program, nodes, (node) => range(context, node), add);
  return hoisted.concat(others);
}

export function lowerStatement(context: Context, node: ts.Statement, locals: string[]): Statement {
  return lowererOf(node)?.(context, node as never, locals) ?? NOTHING;
}

function lowerBlock(context: Context, nodes: readonly ts.Statement[]): Block {
  const locals: string[] = [];
  return { kind: "block", locals, body: lowerStatements(context, nodes, locals) };
}

function lowerBody(context: Context, node: ts.Statement): Statement {
  return lowerStatement(context, node, []);
}

function declare(
  context: Context,
  node: ts.Node & { name?: ts.Identifier },
  value: Expression,
  locals: string[],
): Statement {
  const name = node.name ? textOf(node.name) : DEFAULT_EXPORT;
  locals.push(name);
  return assignment(nameAt(range(context, node.name ?? node), name), value);
}

function lowerVariables(
  context: Context,
  list: ts.VariableDeclarationList,
  locals: string[],
  isAmbient: boolean,
): Statement {
  const isScoped = (list.flags & BLOCK_SCOPED) !== 0;
  const body = list.declarations.map(({ name, initializer, type }) => {
    const target = lowerBinding(context, name, isScoped ? locals : context.function.locals);
    if (initializer) return assignment(target, annotated(context, lower(context, initializer), type));
    return isScoped && !isAmbient ? assignment(target, constantAt(target, undefined)) : NOTHING;
  });
  return body.length === 1 && body[0] ? body[0] : { kind: "block", locals: [], body };
}

/** An object of the names in it. One that adds to a class, a function or another namespace is left out. */
function lowerNamespace(context: Context, { name, body }: ts.ModuleDeclaration, locals: string[]): Statement {
  if (!is<ts.ModuleBlock>(body, "ModuleBlock") || !is<ts.Identifier>(name, "Identifier")) return NOTHING;
  const block = lowerBlock(context, body.statements);
  const at = range(context, name);
  if (locals.includes(textOf(name))) return block;
  locals.push(textOf(name));
  const entries = block.locals.map((local) => entryOf(constantAt(at, local), nameAt(at, local), at));
  block.body.push(assignment(nameAt(at, textOf(name)), { ...objectAt(at, entries), broken: true }));
  return block;
}

function lowerEnum(context: Context, node: ts.EnumDeclaration): Expression {
  const entries = node.members.map((member) => {
    const key = lowerKey(context, member.name);
    return entryOf(key, member.initializer ? lower(context, member.initializer) : otherAt(key), range(context, member));
  });
  return objectAt(range(context, node), entries);
}

function lowerEach(context: Context, { initializer, statement }: ts.ForInOrOfStatement, list: Expression): EachNode {
  const locals: string[] = [];
  const isDeclared = is<ts.VariableDeclarationList>(initializer, "VariableDeclarationList");
  const name = isDeclared ? initializer.declarations[0]?.name : undefined;
  const scope = (initializer.flags & BLOCK_SCOPED) !== 0 ? locals : context.function.locals;
  const target = name ? lowerBinding(context, name, scope) : lowerTarget(context, initializer as ts.Expression);
  return { kind: "each", locals, target, list, body: lowerBody(context, statement) };
}

/** A chain of conditions. A case that falls through takes the statements of the following ones along. */
function lowerSwitch(context: Context, node: ts.SwitchStatement): Statement {
  const value = lower(context, node.expression);
  const subject = nameAt(value, "*subject");
  const locals = [subject.name];
  const cases: { tests: Expression[]; isDefault: boolean; body: Statement[] }[] = [];
  for (const clause of node.caseBlock.clauses) {
    if (cases.at(-1)?.body.length !== 0) cases.push({ tests: [], isDefault: false, body: [] });
    const current = cases.at(-1) as (typeof cases)[number];
    if (is<ts.CaseClause>(clause, "CaseClause")) {
      const right = lower(context, clause.expression);
      current.tests.push({ kind: "binary", start: right.start, end: right.end, operator: "==", left: subject, right });
    } else current.isDefault = true;
    current.body = lowerStatements(context, clause.statements, locals);
  }
  let following = NOTHING;
  const blocks = cases.toReversed().map(({ body }) => {
    following = { kind: "block", locals: [], body: endsInJump(body) ? body : [...body, following] };
    return following;
  });
  blocks.reverse();
  const tested = cases.flatMap(({ tests, isDefault }, index): Statement[] => {
    if (isDefault || tests.length === 0) return [];
    const test = tests.reduce((left, right) => ({
      kind: "binary",
      start: left.start,
      end: right.end,
      operator: "or",
      left,
      right,
    }));
    return [
      { kind: "if", test, yes: { kind: "block", locals: [], body: [blocks[index] ?? NOTHING, { kind: "break" }] } },
    ];
  });
  const otherwise = blocks[cases.findIndex(({ isDefault }) => isDefault)] ?? NOTHING;
  return {
    kind: "breakable",
    body: { kind: "block", locals, body: [assignment(subject, value), ...tested, otherwise] },
  };
}

function endsInJump(statements: Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.kind === "block") return endsInJump(last.body);
  return last?.kind === "return" || last?.kind === "throw" || last?.kind === "break" || last?.kind === "continue";
}
