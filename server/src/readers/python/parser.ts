import { MAX_DEPTH, tooDeep } from "../../values/limits";
import type { SyntaxProblem } from "../../values/reading";
import type { Range } from "../../values/value";
import { withPlainerSyntax } from "./plainer-syntax";
import { sectionsOf } from "./sections";
import { isClosed } from "./strings";
import { type LatestTrees, type Tree, Trees } from "./trees";

/** A node of the parser's tree. Keywords and punctuation are nodes too, named by their text. */
export interface Node extends Range {
  name: string;
  children: Node[];
  /** The parser stumbled somewhere inside it. */
  broken: boolean;
}

export interface Parsed {
  statements: Node[];
  comments: Range[];
  syntaxErrors: SyntaxProblem[];
  /** Every place where the parser had to recover, which it also does in some valid code. */
  stumbles: Range[];
}

export const ERROR = "⚠";

type Cursor = ReturnType<Tree["cursor"]>;

const NO_CHILDREN: Node[] = [];
const BRACKETS = new Map([
  ["(", 1],
  ["[", 1],
  ["{", 1],
  [")", -1],
  ["]", -1],
  ["}", -1],
]);
const HOLDS_VALUES = /^(ArgList|(Array|Dictionary|Set|Tuple|Parenthesized|\w*Comprehension)Expression)$/;

/** Stands before a section of a class, so that its indentation is right. */
const CLASS_HEAD = "class _:\n";

/** Parses each part of the text on its own, so that an error in one leaves the others whole. */
export function parse(text: string, parts: Range[], latest: LatestTrees = {}): Parsed {
  const trees = new Trees(latest);
  const parsed: Parsed = { statements: [], comments: [], syntaxErrors: [], stumbles: [] };
  for (const part of parts)
    for (const { start, end, isInClass } of sectionsOf(text.slice(part.start, part.end))) {
      const head = isInClass ? CLASS_HEAD : "";
      const code = head + text.slice(part.start + start, part.start + end);
      const offset = part.start + start - head.length;
      const first = new Part(text, trees.of(code), offset);
      const plainer = first.root.broken ? withPlainerSyntax(code) : code;
      const section = plainer === code ? first : new Part(text, trees.of(plainer), offset);
      const { children } = section.root;
      if (isInClass) extendClass(parsed.statements.at(-1), children[0]);
      for (const statement of isInClass ? children.slice(1) : children) parsed.statements.push(statement);
      for (const comment of section.comments) parsed.comments.push(comment);
      for (const error of section.errors) parsed.stumbles.push(error);
      for (const error of section.syntaxErrors()) parsed.syntaxErrors.push(error);
    }
  return parsed;
}

/** Moves the members of `more` to the end of a class's body, which is the last node of its statement. */
function extendClass(node: Node | undefined, more: Node | undefined): void {
  if (!node || !more) return;
  node.end = more.end;
  node.broken ||= more.broken;
  if (node.name !== "Body") extendClass(node.children.at(-1), more);
  else for (const member of more.children.at(-1)?.children.slice(1) ?? []) node.children.push(member);
}

class Part {
  readonly root: Node;
  readonly comments: Range[] = [];
  readonly errors: Range[] = [];
  private openString: Range | undefined;
  private openBrackets = 0;
  private hasBrokenValue = false;

  constructor(
    private readonly text: string,
    tree: Tree,
    private readonly offset: number,
  ) {
    this.root = this.nodeAt(tree.cursor(), 0);
  }

  /**
   * The parser also stumbles over valid code, so its errors are not reported. Those among values show text that is
   * being typed. Only a string or bracket without its end is surely wrong.
   */
  syntaxErrors(): SyntaxProblem[] {
    const { openString } = this;
    const errors = this.errors.map((at) => ({ ...at, message: "It seems unfinished.", unsure: true }) as const);
    const [first] = this.errors;
    if (openString) return [{ ...openString, message: "This string is not closed." }, ...errors];
    if (first && this.openBrackets !== 0) return [{ ...first, message: "The brackets do not pair up." }, ...errors];
    return this.hasBrokenValue ? errors : [];
  }

  private nodeAt(cursor: Cursor, depth: number): Node {
    const { name } = cursor.type;
    const start = this.offset + cursor.from;
    const node: Node = { name, start, end: this.offset + cursor.to, children: NO_CHILDREN, broken: name === ERROR };
    if (node.broken) this.errors.push({ start, end: node.end });
    if (name.length === 1) this.openBrackets += BRACKETS.get(name) ?? 0;
    if (name !== "String" && cursor.firstChild()) this.addChildren(node, cursor, depth);
    if ((name === "String" || name === "FormatString") && !isClosed(this.text, node)) {
      node.broken = true;
      this.openString ??= { start, end: start + 1 };
      this.errors.push({ start, end: start + 1 });
    }
    if (node.broken && HOLDS_VALUES.test(name)) this.hasBrokenValue = true;
    return node;
  }

  private addChildren(node: Node, cursor: Cursor, depth: number): void {
    if (depth > MAX_DEPTH) throw tooDeep();
    const inner = BRACKETS.has(cursor.type.name) ? depth + 1 : depth;
    node.children = [];
    do {
      const child = this.nodeAt(cursor, inner);
      (child.name === "Comment" ? this.comments : node.children).push(child);
      node.broken ||= child.broken;
    } while (cursor.nextSibling());
    cursor.parent();
  }
}
