import { isSameList } from "../../common/grouping";
import type { SyntaxNode } from "../../evaluator/children";
import type { CallNode } from "../../evaluator/syntax";
import type { ProgramNode } from "../places";
import { endAt, type Move, type Reader, type Surroundings } from "./moves";
import { type Path, PRESENCE } from "./path";
import { movesFrom } from "./steps";

/** Where a part of a value goes. Whatever is not understood counts as a reader, so that none is missed. */
export interface Flow {
  sinks: ProgramNode<CallNode>[];
  readers: Reader[];
  /** Each expression that has the part, and where in its value. */
  reached: (ProgramNode & { path: Path })[];
}

const MAX_STEPS = 20_000;
/** A value that is wrapped anew in each round of a loop would be followed for ever. */
const MAX_VISITS = 32;

/**
 * Everything that can see one part of an expression's value. It follows the value forwards through variables, fields,
 * calls and imports, on all paths at once, and leaves out code that takes only other parts. With the path `[PRESENCE]`,
 * the part is the expression's own entry, item or assignment.
 */
export function flowOf(start: ProgramNode, path: Path, surroundings: Surroundings): Flow {
  const sinks = new Map<CallNode, ProgramNode<CallNode>>();
  const readers: Reader[] = [];
  const visits = new Map<SyntaxNode, Path[]>();
  const moves = movesFrom(start, path, surroundings);
  for (const move of moves) {
    if (move.how === "sink") sinks.set(move.node, move);
    else if (move.how !== "holds") readers.push(move);
    else if (surroundings.follows?.(move.path) !== false) {
      const paths = visits.get(move.node) ?? [];
      if (paths.some((other) => isSameList(other, move.path))) continue;
      visits.set(move.node, [...paths, move.path]);
      if (move.path[0] === PRESENCE) readers.push(...endAt(move, []));
      else if (paths.length > MAX_VISITS || moves.length > MAX_STEPS) readers.push(...endAt(move, move.path));
      else for (const next of movesFrom(move, move.path, surroundings)) moves.push(next);
    }
  }
  return {
    sinks: [...sinks.values()],
    readers,
    reached: moves.filter((move): move is Move & { how: "holds" } => move.how === "holds"),
  };
}
