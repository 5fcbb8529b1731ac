import type { Invocation } from "../invocation";
import type { FunctionNode } from "../syntax";
import type { State } from "../terms/heap";
import type { Closure, Dict, Mutable, Term } from "../terms/terms";

/** Where evaluation stands. */
export class PathState {
  /** The conditions on the path being followed. */
  guards: Guard[] = [];
  frame: Frame = newFrame();
  /** The functions being followed, innermost last. */
  readonly stack: { node: FunctionNode; args: Term[]; call: Invocation | undefined }[] = [];
  /** Only effects count here, and nothing is recorded. */
  muted = false;
  /** Set in a round that finds out what a loop changes. */
  probe: Probe | undefined;
  /** The product of the lengths of the lists that are being gone through item by item. */
  unrolled = 1;
}

export interface Probe {
  /** It left something out, so another round must follow even if this one changes nothing. */
  isIncomplete: boolean;
  visited: Set<Closure>;
}

/** A module's top level, or a function that is followed without a known caller, with all that they call. */
export interface Frame {
  /** The functions and classes made here, and those of them that unseen code can reach. */
  created: (Closure | Dict)[];
  exposed: (Closure | Dict)[];
  /** What a jump can leave, innermost last. */
  targets: Target[];
  /** The loops being followed, innermost last. */
  loops: Loop[];
  /** What waits for the outermost of them to end. */
  afterLoops: (() => void)[];
}

export interface Loop {
  /** Its own condition. That leaves a counter most of its values, so it rules out no choice by the counter. */
  test?: Term;
  /** When it began, and how many guards held then. */
  mark: number;
  guards: number;
  /** The observer's label for its items. */
  label?: object;
}

export interface Target {
  accepts: readonly Jump[];
  label: string | undefined;
  mark: number;
  guards: number;
  exits: Outcome[];
}

export type Jump = "return" | "throw" | "break" | "continue";

/** How one path ends. */
export interface Outcome {
  state: State<Mutable>;
  value: Term;
  guards: Guard[];
}

/** A condition on the path. Without `holds`, it only had a say in whether the path is taken. */
export interface Guard {
  term: Term;
  holds: boolean | undefined;
}

export function newFrame(): Frame {
  return { created: [], exposed: [], targets: [], loops: [], afterLoops: [] };
}

export function isInsideTry({ targets }: Frame): boolean {
  return targets.some(({ accepts }) => accepts.length === 1 && accepts[0] === "throw");
}
