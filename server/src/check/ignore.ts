import { firstIndexWhere } from "../common/search";
import { lineEndOf } from "../readers/spelling/style";
import type { Subject } from "../request/subject";
import type { Finding, Problem } from "../rules/finding";
import type { TextEdit } from "../values/edit";
import type { Source } from "../values/source";
import type { Range } from "../values/value";
import { type Directive, directivesIn } from "./ignore-directives";
import { isAboutComment } from "./ignore-mistakes";

/** The lines that work only at the very top: an interpreter, a cell magic, Python's encoding. */
const PREAMBLE = /^\uFEFF?((#!|%%).*\r?\n)?((#.*\r?\n)?#.*coding[:=].*\r?\n)?/;

export function withoutIgnored<Found extends Problem>(findings: Found[], source: Source, subjects: Subject[]): Found[] {
  const directives = findings.length > 0 ? directivesIn(source, subjects) : [];
  if (directives.length === 0) return findings;
  const rangesByRule = new Map<string, Range[]>();
  for (const rule of new Set(findings.map((finding) => finding.rule))) {
    const { id } = rule;
    const applies = ({ rules }: Directive): boolean =>
      rules.length === 0 ? !isAboutComment(rule) : rules.some((each) => each.id === id);
    const ranges = directives.filter(applies).map(({ covered }) => covered);
    rangesByRule.set(id, joined(ranges));
  }
  return findings.filter(({ rule, start }) => {
    const ranges = rangesByRule.get(rule.id) ?? [];
    const range = ranges[firstIndexWhere(ranges, ({ end }) => end > start)];
    return !range || start < range.start;
  });
}

/** The fixes that write an ignore comment. None for plain JSON, where a comment would break other programs. */
export function ignoreComments(finding: Finding, languageId?: string): { title: string; edit: TextEdit }[] {
  const { source, rule } = finding;
  const { text, lineComment } = source;
  const isPlainJson = languageId ? /^jsonl?$/.test(languageId) : /\.(jsonl?|ndjson|har|log)$/i.test(source.uri);
  if (lineComment === undefined || (isPlainJson && source.comments().length === 0)) return [];
  const lineAt = (start: number, indent: string, directive: string): TextEdit => ({
    start,
    end: start,
    text: `${indent}${lineComment} ${directive} ${rule.id}${lineEndOf(text)}`,
  });
  const lineStart = lineForComment(source, finding.start);
  const indent = /^[ \t]*/.exec(text.slice(lineStart, finding.start))?.[0] ?? "";
  const fileStart = PREAMBLE.exec(text)?.[0].length ?? 0;
  return [
    {
      title: `Ignore ${rule.id} here`,
      edit: lineAt(Math.max(lineStart, fileStart), indent, "toolcheck-ignore"),
    },
    { title: `Ignore ${rule.id} in this file`, edit: lineAt(fileStart, "", "toolcheck-ignore-file") },
  ];
}

/** The start of the offset's line, or of the string or command that runs through that line. */
function lineForComment({ text, unbreakable }: Source, offset: number): number {
  const lineStartAt = (at: number): number => text.slice(0, at).lastIndexOf("\n") + 1;
  return (unbreakable?.() ?? []).reduceRight(
    (line, { start, end }) => (start < line && line < end ? lineStartAt(start) : line),
    lineStartAt(offset),
  );
}

/** In order, with those that overlap made one. */
function joined(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const { start, end } of ranges.toSorted((first, second) => first.start - second.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
