import { distinctBy } from "../../common/grouping";
import { isTargetOf, nameOf, type SyntaxNode } from "../../evaluator/children";
import type { ConstantNode, Expression } from "../../evaluator/syntax";
import type { Files } from "../../values/reading";
import { referencesOf } from "../bindings";
import { definitionOf } from "../definitions";
import { fieldOf } from "../fields";
import { useOf } from "../flow/builtins";
import type { ProgramNode } from "../places";

/** One place where a name is held against the names that the code knows. */
export interface Match extends Labels {
  /** A `test` is a comparison, a `case` or a test for membership. A `lookup` picks an entry of a table. */
  kind: "test" | "lookup";
  subject: ProgramNode;
  test: ProgramNode;
}

interface Labels {
  labels: Label[];
  /** There are no others. */
  isComplete: boolean;
  /** The table or list, as the match names it. */
  container?: ProgramNode;
}

export interface Label {
  name: string;
  /** The string or key that spells it. */
  literal: ProgramNode<ConstantNode>;
  /** Where the dispatcher has it, which may be the name of a constant. */
  use: ProgramNode<Expression>;
}

const UNKNOWN: Labels = { labels: [], isComplete: false };
/** Their result holds the same names as their first operand. */
const COPIES = new Set<unknown>(["toSet", "toList", "toObject", "wrap", "identity", "keys", "copy"]);
const ADDING_METHODS = new Set<unknown>(["set", "add", "push", "append", "setdefault", "update", "extend"]);

export function matchAt(subject: ProgramNode, parent: SyntaxNode, files: Files): Match | undefined {
  const at = <Node extends SyntaxNode>(node: Node): ProgramNode<Node> => ({ program: subject.program, node });
  const match = (kind: Match["kind"], labels: Labels): Match => ({ kind, subject, test: at(parent), ...labels });
  if (parent.kind === "binary" && (parent.operator === "==" || parent.operator === "~="))
    return match("test", labelsOf([at(parent.left === subject.node ? parent.right : parent.left)], files));
  if (parent.kind === "binary" && parent.operator === "in" && parent.left === subject.node)
    return match("test", contentsOf(at(parent.right), files));
  if (parent.kind === "member" && parent.key === subject.node) {
    const [user] = referencesOf(subject.program).parentsOf(parent);
    return user && isTargetOf(parent, user) ? undefined : match("lookup", contentsOf(at(parent.object), files));
  }
  if (parent.kind !== "call") return undefined;
  const { operation, operands } = useOf(at(parent));
  const [container, key] = operands;
  const callee = nameOf(parent.callee);
  if (!container || key !== subject.node) return undefined;
  if (callee === "get" || operation === "get") return match("lookup", contentsOf(at(container), files));
  const isTest = operation === "includes" || callee === "hasOwn" || callee === "hasOwnProperty";
  return isTest ? match("test", contentsOf(at(container), files)) : undefined;
}

function labelsOf(uses: ProgramNode[], files: Files): Labels {
  const literals = uses.map((use) => ({ use, literal: definitionOf(use, files) }));
  const labels = literals.flatMap(({ use, literal }) =>
    literal.node.kind === "constant" && typeof literal.node.value === "string"
      ? ({ name: literal.node.value, literal, use } as Label)
      : [],
  );
  return { labels, isComplete: literals.every(({ literal }) => literal.node.kind === "constant") };
}

/** The keys of a table or the items of a list, with those that are added to it later. */
function contentsOf(container: ProgramNode, files: Files, depth = 5): Labels {
  const found = definitionOf(container, files);
  const { program, node } = found;
  const inner = (each: SyntaxNode): Labels =>
    depth > 0 ? contentsOf({ program, node: each }, files, depth - 1) : UNKNOWN;
  const own = (each: SyntaxNode): Labels => {
    if (each.kind === "spread") return inner(each.value);
    // A map is made from pairs.
    const key = each.kind === "entry" ? each.key : each.kind === "list" ? (each.items[0] ?? each) : each;
    return labelsOf([{ program, node: key }], files);
  };
  let parts = [UNKNOWN];
  if (node.kind === "object") parts = node.entries.map(own);
  if (node.kind === "list") parts = node.items.map(own);
  if (node.kind === "operation" && COPIES.has(node.name)) parts = node.args.map(inner);
  if (node.kind === "call") {
    const { operation, operands } = useOf({ program, node });
    if (COPIES.has(operation)) parts = operands.map(inner);
  }
  const uses = [container, holderOf(found)].flatMap((each) => usesOf(each, files));
  parts.push(...distinctBy(uses, (use) => use.node).map((use) => addedAt(use, files)));
  return {
    labels: parts.flatMap(({ labels }) => labels),
    isComplete: parts.every(({ isComplete }) => isComplete),
    container,
  };
}

/** The variable or field that a literal is assigned to. */
function holderOf({ program, node }: ProgramNode): ProgramNode {
  const [parent] = referencesOf(program).parentsOf(node);
  if (parent?.kind === "typed") return holderOf({ program, node: parent });
  return { program, node: parent?.kind === "assign" ? parent.target : node };
}

function usesOf({ program, node }: ProgramNode, files: Files): ProgramNode[] {
  if (node.kind === "name")
    return referencesOf(program)
      .bindingOf(node)
      .reads.map((read) => ({ program, node: read.node }));
  return node.kind === "member" ? fieldOf(nameOf(node) ?? "", program, files).members : [];
}

/** What one use of a table adds to it. Any call that is given the table may add anything. */
function addedAt({ program, node }: ProgramNode, files: Files): Labels {
  const { parentsOf } = referencesOf(program);
  const [parent] = parentsOf(node);
  const [outer] = parent ? parentsOf(parent) : [];
  if (parent?.kind === "member" && parent.object === node && outer) {
    const isAdding = outer.kind === "call" && outer.callee === parent && ADDING_METHODS.has(nameOf(parent));
    const key =
      outer.kind !== "delete" && isTargetOf(parent, outer)
        ? parent.key
        : isAdding
          ? (outer.args[0] ?? outer)
          : undefined;
    return labelsOf(key ? [{ program, node: key }] : [], files);
  }
  const operation = parent?.kind === "call" ? useOf({ program, node: parent }).operation : "inspect";
  return { labels: [], isComplete: operation !== undefined && operation !== "assign" };
}
