import { perObject } from "../common/lazy";
import { firstIndexWhere } from "../common/search";
import type { SyntaxNode } from "../evaluator/children";
import type { CallNode, ListNode, ObjectNode, Program } from "../evaluator/syntax";
import type { Range } from "../values/value";
import { chainOf, referencesOf } from "./bindings";

/** A node, and the file that it stands in. */
export interface ProgramNode<Node extends SyntaxNode = SyntaxNode> {
  program: Program;
  node: Node;
}

/** Statements have no range. */
export type Written = Extract<SyntaxNode, Range>;

/** The nodes that lie wholly in a range, each ahead of those inside it. */
export function nodesIn(program: Program, { start, end }: Range): Written[] {
  const nodes = inOrder(program);
  const from = firstIndexWhere(nodes, (node) => node.start >= start);
  const to = firstIndexWhere(nodes, (node) => node.start >= end);
  return nodes.slice(from, to).filter((node) => node.end <= end);
}

/** The names and strings that a program's body leaves out, as in types, decorators and the messages of assertions. */
export const asidesOf = perObject((program: Program): Written[] =>
  (program.words?.() ?? []).filter((node) => nodesIn(program, node).length === 0),
);

/** The expression that is written in a range, without the parentheses and casts around it. */
export function expressionIn(program: Program, range: Range): Written | undefined {
  const nodes = inOrder(program);
  for (let index = firstIndexWhere(nodes, ({ start }) => start >= range.start); ; index++) {
    const node = nodes[index];
    if (!node || node.start >= range.end) return undefined;
    if (node.end <= range.end && isWrittenValue(node, program)) return node;
  }
}

/** The innermost node of a kind that holds a range. */
export function nodeAround<Kind extends Written["kind"]>(
  program: Program,
  { start, end }: Range,
  ...kinds: Kind[]
): Extract<Written, { kind: Kind }> | undefined {
  const nodes = inOrder(program);
  const last = nodes[firstIndexWhere(nodes, (node) => node.start > start) - 1];
  return (last ? chainOf({ program, node: last }) : []).find(
    (node): node is Extract<Written, { kind: Kind }> =>
      "start" in node && kinds.includes(node.kind as Kind) && node.start <= start && end <= node.end,
  );
}

export function literalEndingAt(program: Program, end: number): ObjectNode | ListNode | undefined {
  const literal = nodeAround(program, { start: end - 1, end }, "object", "list");
  return literal?.end === end ? literal : undefined;
}

/** The call whose callee stands at a range. */
export function callAt(program: Program, callee: Range): CallNode | undefined {
  return nodeAround(program, { start: callee.start, end: callee.end + 1 }, "call");
}

/** Readers add nodes of their own, which borrow the range of what they stand for. */
function isWrittenValue(node: Written, program: Program): boolean {
  const [parent] = referencesOf(program).parentsOf(node);
  if (node.kind === "name") return !node.name.startsWith("*");
  if (node.kind === "constant")
    return !((parent?.kind === "entry" || parent?.kind === "member") && parent.key === node);
  if (node.kind === "assign") return node.start < node.value.start;
  return node.kind !== "entry" && node.kind !== "default" && node.kind !== "typed";
}

const inOrder = perObject((program: Program): Written[] =>
  referencesOf(program)
    .nodes.filter((node): node is Written => "start" in node && node.start < node.end)
    .sort((first, second) => first.start - second.start || second.end - first.end),
);
