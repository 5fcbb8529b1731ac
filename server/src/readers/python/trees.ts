import { LRUCache } from "lru-cache";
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

/** An edit leaves most sections as they were. */
const grown = lazy(
  () => new LRUCache<string, Grown>({ maxSize: 512 * 1024, sizeCalculation: (_, code) => code.length + 100 }),
);

/** Parses the sections of one text, which share one allowance for errors. */
export class Trees {
  private recoverySteps = 0;

  of(code: string): Tree {
    const known = grown().get(code) ?? parse(code, MAX_RECOVERY_STEPS - this.recoverySteps);
    this.recoverySteps += known.recoverySteps;
    grown().set(code, known);
    return known.tree;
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
