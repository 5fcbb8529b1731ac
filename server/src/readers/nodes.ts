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
  Statement,
  WrittenStatement,
} from "../evaluator/syntax";
import type { Range } from "../values/value";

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

/** Lowers statements that are written one after the other, and notes where each stands. */
export function lowerRun<Node, Lowered extends Statement | undefined>(
  program: Program,
  nodes: readonly Node[],
  rangeOf: (node: Node) => Range,
  lower: (node: Node) => Lowered,
): Lowered[] {
  const run: WrittenStatement[] = [];
  if (nodes.length > 0) program.runs?.push(run);
  return nodes.map((written) => {
    const { start, end } = rangeOf(written);
    const node = lower(written);
    run.push({ start, end, node });
    return node;
  });
}

/** A language's names for the evaluator's operations. */
export function tableOf(names: Partial<Record<Operation, string[]>>): Map<string, Operation> {
  return new Map(
    Object.entries(names).flatMap(([operation, all]) => all.map((name) => [name, operation as Operation] as const)),
  );
}
