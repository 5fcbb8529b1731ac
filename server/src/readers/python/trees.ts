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
  const fragments = [
    { tree, from: 0, to: start, offset: 0, openStart: false, openEnd: true },
    { tree, from: newEnd, to: code.length, offset: oldEnd - newEnd, openStart: true, openEnd: false },
  ];
  try {
    return strictParser().parse(code, fragments as Fragments);
  } catch {
    return undefined;
  }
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
