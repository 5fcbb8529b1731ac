import { LimitError } from "../values/limits";
import type { Files } from "../values/reading";
import { Budget, OverBudget } from "./budget";
import { newFrame } from "./flow/state";
import { type Question, type Root, rootsIn } from "./integration";
import { apply } from "./interpreter/calls";
import { Constants } from "./interpreter/constants";
import { evaluate } from "./interpreter/expressions";
import { exportOf, runModule } from "./interpreter/modules";
import { releaseClosure } from "./interpreter/unseen-callers";
import { type Interpreter, Run } from "./run";
import { emptyScope } from "./scope";
import { moduleOf } from "./slice/places";
import { rootsAlone, type Slice, sliceOf } from "./slice/slice";
import { Slicer } from "./slice/slicer";
import type { Expression, Program } from "./syntax";

export interface Evaluation {
  run: Run;
  /** As far as it was found. An edit that leaves it alone leaves the result alone, even a partial one. */
  slice: Slice;
  /** The budget ran out, so each root was read only for what it and the file's constants spell out. */
  isPartial: boolean;
  /** Without one, finding nothing is no failure: a definition that spells out no tool or message is most likely none. */
  hasRequest: boolean;
}

const INTERPRETER: Interpreter = { apply, exportOf, releaseClosure };

/** Finds the roots, slices the program for them and runs the slice. Undefined when there is no root. */
export function evaluateProgram(program: Program, files: Files, question: Question): Evaluation | undefined {
  const roots = rootsIn(moduleOf(program), question);
  if (roots.length === 0) return undefined;
  const { text } = program.source;
  const own = roots.filter(({ kind, sign }) => kind !== "literal" && kind !== "wrapper" && !sign.isExtra);
  const requests = own.filter(({ kind }) => kind === "request");
  const hasRequest = requests.length > 0;
  const budget = new Budget(hasRequest || question.forSending ? stepsForFile(text) : stepsForDefinitions(own));
  const slicer = new Slicer(program, files, question, budget);
  const slice = sliceOf(slicer);
  try {
    slicer.answerAll();
    const run = new Run(program, files, slice, question, budget, INTERPRETER);
    // A wrapper that leads to no request leaves nothing to find.
    if (slicer.requests.size > 0 || roots.some(({ kind }) => kind !== "wrapper" && kind !== "literal"))
      runModule(run, program);
    // A call in code that never runs is still read.
    readAlone(run, requests);
    readLiterals(run, roots);
    return { run, slice, isPartial: false, hasRequest };
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    const run = new Run(program, files, rootsAlone(roots), question, new Budget(stepsForFile(text)), INTERPRETER);
    readAlone(
      run,
      own.filter(({ kind }) => kind !== "sender"),
      new Constants(run),
    );
    const isPartial = hasRequest || run.events.length > 0;
    // Literals alone must not make a file look checked.
    if (!isPartial || run.events.length > 0) readLiterals(run, roots);
    return { run, slice, isPartial, hasRequest };
  }
}

function stepsForFile(text: string): number {
  return 400_000 + 5 * text.length;
}

/** What costs more than this is the machinery that the definitions are handed to, which tells nothing about them. */
function stepsForDefinitions(roots: Root[]): number {
  const nodes = roots.map(({ place }) => place.node as Expression);
  return nodes.reduce((steps, { start, end }) => steps + 5 * (end - start), 100_000);
}

/** Turns an overflow of the stack or of the budget into the finding for a file past a limit. */
export function withinLimits<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError) throw new LimitError("The code in this file is nested too deeply to be read.");
    throw error instanceof OverBudget ? tooManySteps() : error;
  }
}

export function tooManySteps(): LimitError {
  return new LimitError("Reading the values in this file takes too many steps.");
}

function readLiterals(run: Run, roots: Root[]): void {
  run.path.frame = newFrame();
  for (const { place, sign } of roots) sign.read?.(place, emptyScope(run, run.main));
}

/** Evaluates each root that has not been reached. Every name is unknown, but for the constants. */
function readAlone(run: Run, roots: Root[], constants?: Constants): void {
  for (const { place } of roots) {
    if (run.progress.reached.has(place.node)) continue;
    run.path.frame = newFrame();
    evaluate(constants?.scopeFor(place) ?? emptyScope(run, run.main), place.node as Expression);
  }
}
