import { MAX_DEPTH, tooDeep } from "../../values/limits";
import type { SyntaxProblem } from "../../values/reading";
import type { Range } from "../../values/value";
import { withPlainerSyntax } from "./plainer-syntax";
import { isClosed } from "./strings";
import { type Tree, treeOf } from "./trees";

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

/** Parses each part of the text on its own, so that an error in one leaves the others whole. */
export function parse(text: string, parts: Range[], uri?: string): Parsed {
  const parsed = parts.map(({ start, end }) => {
    const code = text.slice(start, end);
    const first = new Part(text, treeOf(code, parts.length === 1 ? uri : undefined), start);
    const plainer = first.root.broken ? withPlainerSyntax(code) : code;
    return plainer === code ? first : new Part(text, treeOf(plainer), start);
  });
  return {
    statements: parsed.flatMap(({ root }) => root.children),
    comments: parsed.flatMap(({ comments }) => comments),
    syntaxErrors: parsed.flatMap((part) => part.syntaxErrors()),
  };
}

class Part {
  readonly root: Node;
  readonly comments: Range[] = [];
  private readonly errors: Range[] = [];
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
