import { lazy } from "../../common/lazy";
import { LimitError } from "../../values/limits";

type Parser = typeof import("@lezer/python").parser;
export type Tree = ReturnType<Parser["parse"]>;

const parser = lazy(() => (require("@lezer/python") as typeof import("@lezer/python")).parser);

const MAX_RECOVERY_STEPS = 10_000;

interface Grown {
  tree: Tree;
  recoverySteps: number;
}

/** The trees of the text that was parsed last, by the code of their sections. */
export interface LatestTrees {
  trees?: Map<string, Grown>;
}

/** Parses the sections of one text. Those that the latest text had too are not parsed again. */
export class Trees {
  private readonly trees = new Map<string, Grown>();
  private readonly earlier: Map<string, Grown> | undefined;
  private recoverySteps = 0;

  constructor(latest: LatestTrees) {
    this.earlier = latest.trees;
    latest.trees = this.trees;
  }

  of(code: string): Tree {
    const grown = this.earlier?.get(code) ?? parse(code, MAX_RECOVERY_STEPS - this.recoverySteps);
    this.recoverySteps += grown.recoverySteps;
    this.trees.set(code, grown);
    return grown.tree;
  }
}

/** Finding its way after an error costs the parser a hundred times as much as a valid token does. */
function parse(code: string, mostSteps: number): Grown {
  const parsing: ReturnType<Parser["startParse"]> & { recovering?: number } = parser().startParse(code);
  for (let recoverySteps = 0; recoverySteps <= mostSteps; recoverySteps += parsing.recovering ? 1 : 0) {
    const tree = parsing.advance();
    if (tree) return { tree, recoverySteps };
  }
  throw new LimitError("Too much of the text is not Python.");
}
