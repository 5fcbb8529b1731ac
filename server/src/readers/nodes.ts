import type { SyntaxNode } from "../evaluator/children";
import type { Operation } from "../evaluator/language";
import type {
  ConstantNode,
  EntryNode,
  Expression,
  NameNode,
  ObjectNode,
  PackageType,
  Pattern,
  Program,
  Sibling,
  Statement,
} from "../evaluator/syntax";
import type { Range } from "../values/value";

const SHORT_LITERAL = 400;

export const NOTHING: Statement = { kind: "block", locals: [], body: [] };

export function nameAt({ start, end }: Range, name: string): NameNode {
  return { kind: "name", start, end, name };
}

export function constantAt({ start, end }: Range, value: ConstantNode["value"]): Expression {
  return { kind: "constant", start, end, value };
}

export function otherAt({ start, end }: Range, parts: Expression[] = []): Expression {
  return { kind: "other", start, end, parts };
}

export function objectAt({ start, end }: Range, entries: ObjectNode["entries"]): ObjectNode {
  return { kind: "object", start, end, entries };
}

export function entryOf(key: Expression, value: Expression, at: Range, keyEnd = key.end): EntryNode {
  // A parser puts a key that is missing ahead of the comments before its entry.
  return {
    kind: "entry",
    start: at.start,
    end: at.end,
    key,
    keyEnd: Math.max(keyEnd, at.start),
    valueStart: value.start,
    value,
  };
}

export function withType(value: Expression, type: PackageType | undefined): Expression {
  return type ? { kind: "typed", start: value.start, end: value.end, value, type } : value;
}

export function assignment(target: Pattern, value: Expression, end = value.end): Statement {
  return { kind: "expression", value: { kind: "assign", start: target.start, end, target, value } };
}

/** Lowers statements, members or entries that are written one after the other, and notes where each stands. */
export function lowerRun<Node, Lowered extends SyntaxNode | undefined>(
  program: Program,
  nodes: readonly Node[],
  rangeOf: (node: Node) => Range,
  lower: (node: Node) => Lowered,
): Lowered[] {
  const run: Sibling[] = [];
  if (nodes.length > 0) program.runs?.push(run);
  return nodes.map((written) => {
    const { start, end } = rangeOf(written);
    const node = lower(written);
    run.push({ start, end, node });
    return node;
  });
}

/** Likewise for the entries of a literal. Those of a short one are not worth leaving out of an excerpt. */
export function lowerEntries<Node, Lowered extends SyntaxNode | undefined>(
  program: Program,
  literal: Range,
  nodes: readonly Node[],
  rangeOf: (node: Node) => Range,
  lower: (node: Node) => Lowered,
): Lowered[] {
  return literal.end - literal.start > SHORT_LITERAL ? lowerRun(program, nodes, rangeOf, lower) : nodes.map(lower);
}

/** A language's names for the evaluator's operations. */
export function tableOf(names: Partial<Record<Operation, string[]>>): Map<string, Operation> {
  return new Map(
    Object.entries(names).flatMap(([operation, all]) => all.map((name) => [name, operation as Operation] as const)),
  );
}
