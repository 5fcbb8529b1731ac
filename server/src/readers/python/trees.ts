import { lazy } from "../../common/lazy";
import { LimitError, tooDeep } from "../../values/limits";
import { differenceOf } from "../../values/text-edits";
import { isSurelyTooDeep } from "../repair/nesting";
import { PYTHON_SYNTAX } from "../repair/syntax";

type Parser = typeof import("@lezer/python").parser;
type Fragments = Parameters<Parser["parse"]>[1];
export type Tree = ReturnType<Parser["parse"]>;

const parser = lazy(() => (require("@lezer/python") as typeof import("@lezer/python")).parser);
/** Throws at the first error. */
const strictParser = lazy(() => parser().configure({ strict: true }));

const MAX_RECOVERY_STEPS = 10_000;

/** Only a tree without errors is reused, and only for such a tree, since recovery depends on where it starts. */
let latest: { uri: string; code: string; tree: Tree } | undefined;

/** With the file's URI, the parts of its previous text that an edit has left alone are not parsed again. */
export function treeOf(code: string, uri?: string): Tree {
  if (isSurelyTooDeep(code, PYTHON_SYNTAX)) throw tooDeep();
  const reused = latest && latest.uri === uri ? afterEdit(latest.tree, latest.code, code) : undefined;
  const { tree, isSound } = reused ? { tree: reused, isSound: true } : parseInFull(code);
  if (isSound && uri !== undefined) latest = { uri, code, tree };
  return tree;
}

function afterEdit(tree: Tree, old: string, code: string): Tree | undefined {
  const { start, oldEnd, newEnd } = differenceOf(old, code);
  const starts = statementStarts(tree);
  // An edit at the start of a statement may join it to the one before.
  const before = starts.filter((each) => each <= start).slice(0, -1);
  const after = starts.filter((each) => each > oldEnd).map((each) => each + newEnd - oldEnd);
  const closed = { tree, openStart: false, openEnd: false };
  const fragments = [
    { ...closed, from: 0, to: before.at(-1) ?? 0, offset: 0 },
    { ...closed, from: after[0] ?? code.length, to: code.length, offset: oldEnd - newEnd },
  ];
  try {
    const edited = strictParser().parse(code, fragments as Fragments);
    // The parser may put a reused statement into the block before it.
    const found = new Set(statementStarts(edited));
    return [...before, ...after].every((each) => found.has(each)) ? edited : undefined;
  } catch {
    return undefined;
  }
}

/** Only whole statements of the top level are reused. With parts of a block, the parser loses track of the indentation. */
function statementStarts(tree: Tree): number[] {
  const starts: number[] = [];
  const cursor = tree.cursor();
  for (let isAtOne = cursor.firstChild(); isAtOne; isAtOne = cursor.nextSibling())
    if (cursor.name !== "Comment") starts.push(cursor.from);
  return starts;
}

/** Finding its way after an error costs the parser a hundred times as much as a valid token does. */
function parseInFull(code: string): { tree: Tree; isSound: boolean } {
  const parsing: ReturnType<Parser["startParse"]> & { recovering?: number } = parser().startParse(code);
  for (let steps = 0; steps <= MAX_RECOVERY_STEPS; steps += parsing.recovering ? 1 : 0) {
    const tree = parsing.advance();
    if (tree) return { tree, isSound: steps === 0 && !parsing.recovering };
  }
  throw new LimitError("Too much of the text is not Python.");
}
