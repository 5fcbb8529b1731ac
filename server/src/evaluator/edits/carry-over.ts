import type { SyntaxProblem } from "../../values/reading";
import type { Source } from "../../values/source";
import { differenceOf } from "../../values/text-edits";
import type { Range } from "../../values/value";
import type { SyntaxNode } from "../children";
import type { Evaluation } from "../evaluate";
import { type Question, signsOf } from "../integration";
import { moduleOf } from "../slice/places";
import { rootsAlone, type Slice } from "../slice/slice";
import type { Program } from "../syntax";
import { Comparison, type Excerpt, type Rewording } from "./comparison";
import { Copier } from "./copier";
import { Cuts, counterpartsIn } from "./excerpt";
import { keepsRootsAndSummaries } from "./inert";
import { type Change, Offsets, withEdit } from "./offsets";

export interface Parsed {
  program: Program;
  syntaxErrors: SyntaxProblem[];
}

/** A later text of an evaluated program. */
export interface Version {
  source: Source;
  lowerExcerpt(text: string): Parsed;
  whole(): Parsed;
}

export interface Carried<Result> {
  result: Result;
  syntaxErrors: SyntaxProblem[];
  /** Two results of one evaluation that have the same differ only in their offsets. */
  wording: string;
  /** The statements that have come or gone since the evaluation. */
  replaced: SyntaxNode[];
}

/** What is kept of an evaluation, to tell whether an edit changes its result. */
export class Basis {
  private readonly slice: Slice;
  /** The known texts that the code does more with than join them. */
  private readonly inspected: string[];
  /** The text as it was evaluated. The program's source gets the real one back, without the mends. */
  private readonly mended: string;
  /** The last text that it was compared with. */
  private latest: { text: string; changes: Change[] } | undefined;
  /** Typing stays in the same lines for a while. */
  private kept: { lines: string; excerpt: Excerpt; marks: Range[] } | undefined;

  constructor(
    private readonly parsed: Parsed,
    evaluation: Evaluation | undefined,
  ) {
    this.slice = evaluation?.slice ?? rootsAlone([]);
    this.inspected = [...(evaluation?.run.usage.inspected ?? [])];
    this.mended = parsed.program.source.text;
  }

  /**
   * Gives the result that evaluating the next version would give: a copy of the last one, with the new offsets and
   * prose. Undefined when the edit may change more than that.
   */
  carryOver<Result>(result: Result, next: Version, question: Question): Carried<Result> | undefined {
    const { program } = this.parsed;
    const { text } = next.source;
    const latest = this.latest ?? { text: program.source.text, changes: [] };
    const changes = withEdit(latest.changes, latest.text, text);
    this.latest = { text, changes };
    if (changesSigns(program, text, changes, question)) return undefined;
    const { excerpt, marks } = this.excerptAround(changes, next);
    let compared = this.compare(excerpt, marks, next, changes);
    if (compared.comparison.isTooNarrow)
      compared = this.compare(this.excerptOf(new Cuts([]), next), marks, next, changes);
    const { comparison, offsets, syntaxErrors, isSame } = compared;
    const replacements = comparison.differences.filter((each) => "gone" in each);
    const rewordings = comparison.differences.filter((each) => "after" in each);
    if (!isSame || rewordings.some((each) => this.isInspected(each))) return undefined;
    if (!keepsRootsAndSummaries(replacements, text, question)) return undefined;
    const copier = new Copier(program.source, next.source, offsets, rewordings);
    const copy = copier.copy(result) as Result;
    if (copier.isInDoubt) return undefined;
    const replaced = replacements.flatMap(({ gone, come }) => [...gone, ...come].map(({ node }) => node));
    return { result: copy, syntaxErrors, wording: [...copier.used].map(({ after }) => after).join("\0"), replaced };
  }

  private excerptAround(changes: Change[], next: Version): { excerpt: Excerpt; marks: Range[] } {
    const lines = changes.map(({ old }) => `${old.start} ${old.end}`).join();
    if (this.kept?.lines === lines) return this.kept;
    const { program, syntaxErrors } = this.parsed;
    const { text } = program.source;
    const { start, oldEnd } = differenceOf(text, this.mended);
    const mends = text === this.mended ? [] : [{ start, end: oldEnd }];
    const marks = [...changes.map(({ old }) => old), ...syntaxErrors, ...mends];
    this.kept = { lines, marks, excerpt: this.excerptOf(Cuts.around(marks, program), next) };
    return this.kept;
  }

  private excerptOf(cuts: Cuts, next: Version): Excerpt {
    const whole = this.parsed.program;
    const { program } = cuts.ranges.length > 0 ? next.lowerExcerpt(cuts.excerptOf(whole.source.text)) : this.parsed;
    return { program, cuts, places: counterpartsIn(whole, program, cuts) };
  }

  private compare(old: Excerpt, marks: Range[], next: Version, changes: Change[]) {
    const offsets = new Offsets(changes);
    const cuts = new Cuts(old.cuts.ranges.map((range) => offsets.moved(range)));
    const isCut = cuts.ranges.length > 0;
    const parsed = isCut ? next.lowerExcerpt(cuts.excerptOf(next.source.text)) : next.whole();
    const syntaxErrors = parsed.syntaxErrors.map((error) => ({ ...error, ...cuts.rangeInWhole(error) }));
    const changesPremise =
      this.parsed.program.premises?.some((range) => offsets.isTouched(range, "old")) ||
      parsed.program.premises?.some((range) => offsets.isTouched(cuts.rangeInWhole(range), "now"));
    const isLocal = !changesPremise && syntaxErrors.length === 0 && marks.length <= changes.length;
    const comparison = new Comparison(moduleOf(this.parsed.program), this.slice, old, offsets, isLocal);
    // An error behind a cut comes of a bracket or a string that reaches into what is left out.
    const isBehindCut = ({ start }: Range): boolean =>
      marks.every((mark) => cuts.separate(offsets.moved(mark).start, start + 1));
    comparison.isTooNarrow = isCut && (changesPremise || syntaxErrors.some(isBehindCut));
    const isSame = !comparison.isTooNarrow && comparison.isSameAs(parsed.program);
    return { comparison, offsets, syntaxErrors, isSame };
  }

  private isInspected({ before }: Rewording): boolean {
    return this.inspected.some((text) => text.includes(before.trim()));
  }
}

/** Whether an edit makes a sign count in the whole file, or cease to. */
function changesSigns(program: Program, next: string, changes: Change[], question: Question): boolean {
  const { text } = program.source;
  const [before, after] = [
    changes.map(({ old }) => text.slice(old.start, old.end)).join("\n"),
    changes.map(({ now }) => next.slice(now.start, now.end)).join("\n"),
  ];
  return [question.words, ...signsOf(program, question).map((sign) => sign.text)].some(
    (pattern) => pattern.test(before) !== pattern.test(after) && pattern.test(text) !== pattern.test(next),
  );
}
