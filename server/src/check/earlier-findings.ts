import { nameOf, type SyntaxNode } from "../evaluator/children";
import type { Rewording } from "../evaluator/edits/comparison";
import { Offsets, withEdit } from "../evaluator/edits/offsets";
import type { ProgramReading } from "../readers/program";
import { descendantsOf } from "../references/expressions";
import type { Problem } from "../rules/finding";
import type { Span } from "../values/value";

/** Names that the checks look for all over a file: those of assertions, mocks and LangChain's settings. */
const SOUGHT = /assert|raises|expect|reject|throw|fail|unreachable|patch|configurable|Server$|FastMCP/i;
/** What may lead a value or the flow of control elsewhere. */
const STEERS = /^(function|return|break|continue|try|delete)$/;

/** What was found in an earlier version of a program, which may hold for a later one with the same evaluation. */
export class EarlierFindings {
  private constructor(
    private readonly reading: Pick<ProgramReading, "source" | "edits">,
    /** What the rules make of the values. */
    private readonly ruled: Problem[],
    /** What is left of that, and what is added, in the light of the code. */
    readonly judged: Problem[],
    /** The names that were followed through the code. Undefined where none of it was looked at. */
    private readonly followed: ReadonlySet<string> | undefined,
  ) {}

  /** Undefined when they may rest on code that was edited since the evaluation. */
  static of(
    { source, edits }: ProgramReading,
    ruled: Problem[],
    judged: Problem[],
    followed: ReadonlySet<string> | undefined,
  ): EarlierFindings | undefined {
    const findings = new EarlierFindings({ source, edits }, ruled, judged, followed);
    return findings.restOn(edits?.replaced) ? undefined : findings;
  }

  /** The same in a later version, or undefined if they may differ there. `rule` is called only if the values may. */
  movedTo({ source, edits }: ProgramReading, rule: () => Problem[]): EarlierFindings | undefined {
    if (!edits || this.restOn(edits.replaced)) return undefined;
    const old = this.reading.source;
    const offsets = new Offsets(withEdit([], old.text, source.text));
    const isOwn = (span: Span): boolean => span.source.uri === old.uri;
    const spansOf = (problems: Problem[]): Span[] => problems.flatMap((each) => [each, ...each.related]).filter(isOwn);
    const isTouched = spansOf(this.ruled).some((span) => offsets.isTouched(span, "old"));
    const isAlike = (among: (rewording: Rewording) => boolean): boolean =>
      JSON.stringify(edits.reworded.filter(among)) === JSON.stringify(this.reading.edits?.reworded.filter(among) ?? []);
    // The code may pick a tool by its name.
    if (this.followed && !isAlike(({ holder }) => holder?.key === "name")) return undefined;
    if (isTouched || !isAlike(() => true)) {
      const ruled = rule();
      const now = spansOf(ruled);
      const isSamePlace = ({ start, end }: Span, at: number): boolean =>
        offsets.match("start", start, now[at]?.start ?? -1) && offsets.match("end", end, now[at]?.end ?? -1);
      if (wordsOf(ruled) !== wordsOf(this.ruled) || !spansOf(this.ruled).every(isSamePlace)) return undefined;
    }
    let isLost = false;
    const moved = <Place extends Span>(span: Place): Place => {
      if (!isOwn(span)) return span;
      const [start, end] = [offsets.after("start", span.start), offsets.after("end", span.end)];
      isLost ||= start === undefined || end === undefined;
      return { ...span, source, start, end };
    };
    const [ruled = [], judged = []] = [this.ruled, this.judged].map((problems) =>
      problems.map(({ source, start, end, rule, level, message, related }) =>
        moved({ source, start, end, rule, level, message, related: related.map(moved) }),
      ),
    );
    return isLost ? undefined : new EarlierFindings({ source, edits }, ruled, judged, this.followed);
  }

  private restOn(statements: SyntaxNode[] = []): boolean {
    const { followed } = this;
    return statements.flatMap(descendantsOf).some((node) => {
      const name = (node.kind === "constant" ? undefined : nameOf(node)) ?? "";
      if (SOUGHT.test(name) || (node.kind === "throw" && (followed || !node.value))) return true;
      const isStore = node.kind === "assign" && node.target.kind === "member";
      return followed && (isStore || STEERS.test(node.kind) || followed.has(name));
    });
  }
}

/** All but their places in their own file. */
function wordsOf(problems: Problem[]): string {
  return JSON.stringify(
    problems.map(({ rule, level, message, related }) => [rule.id, level, message, related.map((each) => each.message)]),
  );
}
