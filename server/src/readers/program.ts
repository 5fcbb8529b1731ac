import { lazy } from "../common/lazy";
import { Basis, type Carried } from "../evaluator/edits/carry-over";
import { evaluateProgram, tooManySteps, withinLimits } from "../evaluator/evaluate";
import type { Program } from "../evaluator/syntax";
import { questionFor } from "../integrations";
import { candidatesOf, verbatimKeysIn } from "../integrations/common/candidates";
import { ConsultedFiles } from "../values/consulted";
import { type Candidate, type Files, NO_FILES, type Reading } from "../values/reading";
import type { Source } from "../values/source";
import type { Lowered } from "./imported";
import { openProgram } from "./languages";
import type { NeedsMending, Reader, TextFile } from "./reader";
import { readRepaired } from "./repair/read-repaired";

type Lower = (file: TextFile, needsMending?: NeedsMending) => Lowered;

export interface ProgramLanguage {
  languageIds: string[];
  lower: Lower;
  /** Where `lower` builds on the file's previous text, which an excerpt must not replace. */
  lowerExcerpt?: Lower;
}

export interface ProgramReading extends Reading {
  /** The whole syntax, which is lowered on first use where an earlier evaluation was carried over. */
  program?(): Program;
  /** How such a reading departs from that evaluation. */
  edits?: Pick<Carried<unknown>, "reworded" | "replaced">;
}

interface Evaluated {
  candidates: Candidate[];
  failure: Reading["failure"];
  basis: Basis;
  consulted: ConsultedFiles;
  lineComment: Source["lineComment"];
  /** It has been carried over an edit. */
  hasServed?: true;
}

/** Makes a language's `read`, which finds what a program sends and defines without running it. */
export function programReading(language: ProgramLanguage, earlier: Evaluated[] = []): Reader["read"] {
  return (file, files, needsMending) => {
    const lowered = language.lower(file, needsMending);
    const { source, syntaxErrors } = lowered;
    if (needsMending?.(syntaxErrors)) return { source, syntaxErrors, candidates: [], dependencies: [] };
    const evaluated = withinLimits(() => evaluate(lowered, files));
    // A half-typed line soon gives way to the last evaluation that served an edit.
    const other = earlier.find(({ hasServed }) => hasServed) ?? earlier.at(-1);
    const reading = readingOf(language, file, other ? [evaluated, other] : [evaluated]);
    return { ...reading, source, syntaxErrors, program: programIn(() => lowered) };
  };
}

function readingOf(
  language: ProgramLanguage,
  file: TextFile,
  evaluations: [Evaluated, ...Evaluated[]],
): Omit<Reading, "source" | "syntaxErrors"> {
  const [evaluation] = evaluations;
  const { candidates, failure, consulted } = evaluation;
  const afterEdit: Reading["afterEdit"] = (text, files) =>
    withinLimits(() => carried(language, { ...file, text }, files, evaluations)) ??
    readRepaired({ ...language, read: programReading(language, evaluations) }, { ...file, text }, files);
  return { candidates, failure, evaluation, dependencies: consulted.uris, afterEdit };
}

/** The reading that an earlier evaluation gives. The whole text is lowered only if something asks for its syntax. */
function carried(
  language: ProgramLanguage,
  file: TextFile,
  files: Files,
  earlier: Evaluated[],
): ProgramReading | undefined {
  const { languageIds, lower, lowerExcerpt = lower } = language;
  const whole = repaired(languageIds, lower, file);
  for (const { basis } of earlier) basis.follow(file.text);
  for (const evaluated of earlier) {
    if (!evaluated.consulted.areAsIn(files)) continue;
    const source = sourceOnDemand(file, evaluated.lineComment, () => whole().source);
    const version = {
      source,
      whole,
      lowerExcerpt: (text: string) => repaired(languageIds, lowerExcerpt, { ...file, text })(),
    };
    const found = evaluated.basis.carryOver(evaluated.candidates, version, questionFor(files, openProgram));
    if (!found) continue;
    const { result: candidates, syntaxErrors, ...edits } = found;
    evaluated.hasServed = true;
    // An edit is often taken back.
    const others = earlier.filter((other) => other !== evaluated && !other.basis.isHalfTyped);
    return {
      ...readingOf(language, file, [evaluated, ...others]),
      source,
      syntaxErrors,
      candidates,
      edits,
      program: programIn(whole),
    };
  }
  return undefined;
}

function repaired(languageIds: string[], lower: Lower, file: TextFile): () => Lowered {
  return lazy(() => readRepaired({ languageIds, read: (each, _, needs) => lower(each, needs) }, file, NO_FILES));
}

/** A closure of its own, since it is kept for long and must hold on to no evaluation. */
function programIn(lowered: () => Lowered): () => Program {
  return () => lowered().program;
}

function sourceOnDemand({ uri, text }: TextFile, lineComment: Source["lineComment"], whole: () => Source): Source {
  return {
    uri,
    text,
    lineComment,
    comments: () => whole().comments(),
    unbreakable: () => whole().unbreakable?.() ?? [],
    spellEdits: (edits) => whole().spellEdits(edits),
    spellValue: (draft, offset) => whole().spellValue(draft, offset),
  };
}

function evaluate(lowered: Lowered, files: Files): Evaluated {
  const { program, source } = lowered;
  const consulted = new ConsultedFiles(files, source.uri);
  const evaluation = evaluateProgram(program, consulted.files, questionFor(files, openProgram));
  const found = evaluation ? candidatesOf(evaluation.run) : [];
  const isPartial = evaluation?.isPartial === true;
  // Read alone, a call shows neither how its client was made nor what other code does to a definition.
  const candidates = isPartial ? found.map((each) => ({ ...each, partial: true, mayChange: true }) as const) : found;
  const failure = isPartial && evaluation.hasRequest && found.length === 0 ? tooManySteps() : undefined;
  return {
    candidates,
    failure,
    basis: new Basis(lowered, evaluation, verbatimKeysIn(found)),
    consulted,
    lineComment: source.lineComment,
  };
}
