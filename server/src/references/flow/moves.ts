import type { CallNode } from "../../evaluator/syntax";
import type { Files } from "../../values/reading";
import type { ProgramNode } from "../places";
import type { Path } from "./path";

/** Code at which the search for a part ends. */
export interface Reader extends ProgramNode {
  /**
   * - `reads`: it looks at the part itself, or at whether it is there.
   * - `writes`: it assigns or deletes the part, or supplies the same key.
   * - `escapes`: something that holds the part goes to code that is not followed.
   * - `logs`: the part, or something that holds it, is printed.
   * - `unseen`: code that was not found may get hold of it, as may the callers of a function that nothing here calls.
   */
  how: "reads" | "writes" | "escapes" | "logs" | "unseen";
  path: Path;
}

/** What becomes of a part in one step: another expression has it, or it has reached a sink or a reader. */
export type Move = Reader | (ProgramNode & { how: "holds"; path: Path }) | (ProgramNode<CallNode> & { how: "sink" });

export interface Surroundings {
  files: Files;
  isSink(call: ProgramNode<CallNode>): boolean;
  /** Whether an expression that has the part at this path is worth following. By default, all are. */
  follows?(path: Path): boolean;
}

/** Without a path, the expression takes some other part. */
export function onTo({ program, node }: ProgramNode, path: Path | undefined): Move[] {
  return path ? [{ program, node, path, how: "holds" }] : [];
}

export function endAt({ program, node }: ProgramNode, path: Path, how?: Reader["how"]): Reader[] {
  return [{ program, node, path, how: how ?? (path.length === 0 ? "reads" : "escapes") }];
}
