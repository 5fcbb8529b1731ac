import { lazy } from "../../common/lazy";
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
import type { Usage } from "../usage";
import { Comparison, type Excerpt, isProse, type Rewording } from "./comparison";
import { Copier, isRepeated } from "./copier";
import { Cuts, counterpartsIn } from "./excerpt";
import { keepsRootsAndSummaries } from "./inert";
import { type Change, Offsets, withEdit } from "./offsets";

export interface Parsed {
  program: Program;
  syntaxErrors: SyntaxProblem[];
  /** Where a parser has recovered without a report. */
  stumbles?: Range[];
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
  /** The constants that have a new value in the result. Two results with the same differ only in their offsets. */
  reworded: Rewording[];
  /** The statements that have come or gone since the evaluation. */
  replaced: SyntaxNode[];
}

interface Compared {
  /** Undefined where there is one that the result may depend on. */
  differences: Comparison["differences"] | undefined;
  offsets: Offsets;
  /** The next version parses without an error. */
  isWhole: boolean;
  syntaxErrors: SyntaxProblem[];
}

/** What is kept of an evaluation, to tell whether an edit changes its result. */
export class Basis {
  private readonly slice: Slice;
  private readonly usage: Usage | undefined;
  /** The text as it was evaluated. The program's source gets the real one back, without the mends. */
  private readonly mended: string;
  private latest: { text: string; changes: Change[] } | undefined;
  /** Typing stays in the same lines for a while. */
  private kept: { lines: string; excerpt: Excerpt | undefined } | undefined;
  /** Those of the evaluated text before it was mended. */
  private errors: Range[] | undefined;

  constructor(
    private readonly parsed: Parsed,
    evaluation: Evaluation | undefined,
    /** The keys under which the result has a constant just as it is written, whatever that is. */
    private readonly verbatimKeys: ReadonlySet<string>,
  ) {
    this.slice = evaluation?.slice ?? rootsAlone([]);
    this.usage = evaluation?.run.usage;
    this.mended = parsed.program.source.text;
  }

  get isHalfTyped(): boolean {
    return breaksIn(this.parsed).length > 0 || this.mended !== this.parsed.program.source.text;
  }

  /** Takes note of each later text. */
  follow(text: string): Change[] {
    const latest = this.latest ?? { text: this.parsed.program.source.text, changes: [] };
    this.latest = latest.text === text ? latest : { text, changes: withEdit(latest.changes, latest.text, text) };
    return this.latest.changes;
  }

  /**
   * Gives the result that evaluating the next version would give: a copy of the last one, with the new offsets and
   * constants. Undefined when the edit may change more than that.
   */
  carryOver<Result>(result: Result, next: Version, question: Question): Carried<Result> | undefined {
    const { program } = this.parsed;
    const { text } = next.source;
    const changes = this.follow(text);
    if (changesSigns(program, text, changes, question)) return undefined;
    const excerpt = this.excerptAround(changes, next);
    const { differences, offsets, syntaxErrors, isWhole } =
      (excerpt && this.compare(excerpt, next, changes)) ?? (this.compare(this.whole(), next, changes) as Compared);
    // Once the line is finished, its mends are no ground to build on.
    if (!differences || (this.isHalfTyped && isWhole)) return undefined;
    const replacements = differences.filter((each) => "gone" in each);
    const rewordings = differences.filter((each) => "after" in each);
    const isByWords = (each: Rewording): boolean => this.isOnlyJoined(each) && !isRepeated(each, program.source.text);
    const verbatim = rewordings.filter((each) => this.isVerbatim(each) && !(each.holder?.key && isByWords(each)));
    const prose = rewordings.filter((each) => !verbatim.includes(each));
    if (!prose.every((each) => this.isOnlyJoined(each)) || !keepsRootsAndSummaries(replacements, text, question))
      return undefined;
    const copier = new Copier(program.source, next.source, offsets, verbatim, prose);
    const copy = copier.copy(result) as Result;
    // A field that is not in the result has been made into something else.
    const isSpent = (each: Rewording): boolean => !copier.used.has(each) && !!each.holder?.key;
    if (copier.isInDoubt || verbatim.some(isSpent)) return undefined;
    const replaced = replacements.flatMap(({ gone, come }) => [...gone, ...come].map(({ node }) => node));
    return { result: copy, syntaxErrors, reworded: [...copier.used], replaced };
  }

  /** Undefined where an excerpt does not show the evaluated text's own syntax errors, or has them beside a change. */
  private excerptAround(changes: Change[], { lowerExcerpt }: Version): Excerpt | undefined {
    const lines = JSON.stringify(changes.map(({ old }) => old));
    if (this.kept?.lines === lines) return this.kept.excerpt;
    const whole = this.parsed.program;
    const { text } = whole.source;
    this.errors ??= this.isHalfTyped ? breaksIn(lowerExcerpt(text)) : [];
    const { start, oldEnd } = differenceOf(text, this.mended);
    const mends = text === this.mended ? [] : [{ start, end: oldEnd }];
    const cuts = Cuts.around([...changes.map(({ old }) => old), ...this.errors, ...mends], whole);
    const parsed = cuts.ranges.length > 0 ? lowerExcerpt(cuts.excerptOf(text)) : this.parsed;
    const { program } = parsed;
    const starts = breaksIn(parsed).map((error) => cuts.inWhole(error.start));
    const isApart = ({ start }: Range): boolean => changes.every(({ old }) => cuts.separate(old.start, start));
    const isAlike = this.errors.every(isApart) && starts.join() === this.errors.map((error) => error.start).join();
    this.kept = {
      lines,
      excerpt: isAlike ? { program, cuts, places: counterpartsIn(whole, program, cuts) } : undefined,
    };
    return this.kept.excerpt;
  }

  private readonly whole = lazy((): Excerpt => {
    const { program } = this.parsed;
    const cuts = new Cuts([]);
    return { program, cuts, places: counterpartsIn(program, program, cuts) };
  });

  /** Undefined when the changes may reach what is left out. */
  private compare(old: Excerpt, next: Version, changes: Change[]): Compared | undefined {
    const offsets = new Offsets(changes);
    const cuts = new Cuts(old.cuts.ranges.map((range) => offsets.moved(range)));
    const isCut = cuts.ranges.length > 0;
    const parsed = isCut ? next.lowerExcerpt(cuts.excerptOf(next.source.text)) : next.whole();
    const syntaxErrors = parsed.syntaxErrors.map((error) => ({ ...error, ...cuts.rangeInWhole(error) }));
    const changesPremise =
      this.parsed.program.premises?.some((range) => offsets.isTouched(range, "old")) ||
      parsed.program.premises?.some((range) => offsets.isTouched(cuts.rangeInWhole(range), "now"));
    // Such an error comes of a bracket or a string that is still open where the cut begins.
    const isBehindCut = ({ start, end }: Range): boolean =>
      !this.errors?.some((error) => offsets.moved(error).start === start) &&
      changes.every(({ now }) => cuts.separate(now.start, Math.max(start + 1, end)));
    if (isCut && (changesPremise || syntaxErrors.some(isBehindCut))) return undefined;
    const isLocal = !changesPremise && syntaxErrors.length === 0 && !this.isHalfTyped;
    const comparison = new Comparison(moduleOf(this.parsed.program), this.slice, old, offsets, isLocal);
    const differences = comparison.isSameAs(parsed.program) ? comparison.differences : undefined;
    return comparison.isTooNarrow
      ? undefined
      : { differences, offsets, syntaxErrors, isWhole: breaksIn(parsed).length === 0 };
  }

  /** Whether the code has only handed on what holds the constant, without a look inside. */
  private isVerbatim({ holder, before, after }: Rewording): boolean {
    if (!holder || !before || !after) return false;
    const { key, start } = holder;
    const literal = { source: this.parsed.program.source, start, end: start };
    if (this.usage?.copied.of(literal)) return false;
    return key === undefined || (this.verbatimKeys.has(key) && !this.usage?.read.of(literal)?.has(key));
  }

  private isOnlyJoined(rewording: Rewording): boolean {
    const words = String(rewording.before).trim();
    return isProse(rewording) && ![...(this.usage?.inspected ?? [])].some((text) => text.includes(words));
  }
}

function breaksIn({ syntaxErrors, stumbles = [] }: Parsed): Range[] {
  return [...syntaxErrors, ...stumbles];
}

/** Whether an edit makes a sign count in the whole file, or cease to. */
function changesSigns(program: Program, next: string, changes: Change[], question: Question): boolean {
  const { text } = program.source;
  const [before, after] = [
    changes.map(({ old }) => text.slice(old.start, old.end)).join("\n"),
    changes.map(({ now }) => next.slice(now.start, now.end)).join("\n"),
  ];
  return [...new Set([question.words, ...signsOf(program, question).flatMap((sign) => sign.text)])].some((any) => {
    const patterns = [any].flat();
    const isIn = (whole: string): boolean => patterns.some((pattern) => pattern.test(whole));
    return patterns.some((pattern) => pattern.test(before) !== pattern.test(after)) && isIn(text) !== isIn(next);
  });
}
