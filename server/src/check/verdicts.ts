import type { Finding } from "../rules/finding";
import { ConsultedFiles } from "../values/consulted";
import type { Reading } from "../values/reading";
import type { Source } from "../values/source";
import type { Project } from "./analysis";
import type { EarlierFindings } from "./earlier-findings";

/** What other files make of a finding: the same in other words, or nothing. */
type Verdict = Pick<Finding, "level" | "message">[];

const kept = new WeakMap<object, Verdicts>();

/** What a file's findings have to ask of other files. That takes long, and holds while the file's values do. */
export class Verdicts {
  readonly consulted: ConsultedFiles;
  /** The findings of the latest version that has the same values. */
  latest: EarlierFindings | undefined;
  private readonly byFinding = new Map<string, Verdict>();
  private readonly alone = new Map<string, Finding[]>();

  private constructor(
    private readonly project: Project,
    uri: string,
  ) {
    this.consulted = new ConsultedFiles(project.files, uri);
  }

  static of({ evaluation, source }: Reading, project: Project): Verdicts {
    const earlier = evaluation && kept.get(evaluation);
    if (earlier?.project.settings === project.settings && earlier.consulted.areAsIn(project.files)) return earlier;
    const verdicts = new Verdicts(project, source.uri);
    if (evaluation) kept.set(evaluation, verdicts);
    return verdicts;
  }

  /** The findings of another file by itself. */
  findingsIn(other: Source, check: (other: Source) => Finding[]): Finding[] {
    const findings = this.alone.get(other.uri) ?? check(other);
    this.alone.set(other.uri, findings);
    return findings;
  }

  /** An edit moves the findings, so each is known by its words and its rank among those with the same. */
  settle(findings: Finding[], judge: (finding: Finding) => Verdict): Finding[] {
    const counts = new Map<string, number>();
    return findings.flatMap((finding) => {
      if (finding.level === "hint" || !finding.request?.subject.inProgram) return finding;
      const words = `${finding.level} ${finding.message}`;
      const rank = counts.get(words) ?? 0;
      counts.set(words, rank + 1);
      const verdict =
        this.byFinding.get(`${rank} ${words}`) ?? judge(finding).map(({ level, message }) => ({ level, message }));
      this.byFinding.set(`${rank} ${words}`, verdict);
      return verdict.map((settled) => ({ ...finding, ...settled }));
    });
  }
}
