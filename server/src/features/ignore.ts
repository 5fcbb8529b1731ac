import { lineEndOf } from "../readers/spelling/style";
import type { Subject } from "../request/subject";
import type { Finding } from "../rules/finding";
import type { TextEdit } from "../values/edit";
import { stepsFrom } from "../values/path";
import type { Source } from "../values/source";
import type { Range, Span, Value } from "../values/value";

const DIRECTIVE = /^\W*toolcheck-ignore(-file)?(?![\w-])[ \t]*((?:[a-z][a-z0-9-]*[ \t,]*)*)/;

interface Ignored extends Range {
  /** Empty for all rules. */
  rules: string[];
}

export function withoutIgnored(findings: Finding[], source: Source, subjects: Subject[]): Finding[] {
  if (findings.length === 0 || !source.text.includes("toolcheck-ignore")) return findings;
  const ignored = source.comments().flatMap((comment) => ignoredBy(comment, source, subjects) ?? []);
  const covers = ({ start, end, rules }: Ignored, finding: Finding): boolean =>
    start <= finding.start && finding.start < end && (rules.length === 0 || rules.includes(finding.rule.id));
  return findings.filter((finding) => !ignored.some((each) => covers(each, finding)));
}

/** The fixes that write an ignore comment. None for plain JSON, where a comment would break other programs. */
export function ignoreComments(finding: Finding, languageId?: string): { title: string; edit: TextEdit }[] {
  const { source, rule } = finding;
  const { text, lineComment } = source;
  const isPlainJson = languageId ? /^jsonl?$/.test(languageId) : /\.(jsonl?|ndjson)$/i.test(source.uri);
  if (lineComment === undefined || (isPlainJson && source.comments().length === 0)) return [];
  const lineAt = (start: number, indent: string, directive: string): TextEdit => ({
    start,
    end: start,
    text: `${indent}${lineComment} ${directive} ${rule.id}${lineEndOf(text)}`,
  });
  const lineStart = lineForComment(source, finding.start);
  const indent = /^[ \t]*/.exec(text.slice(lineStart, finding.start))?.[0] ?? "";
  const fileStart = /^\uFEFF?(#!.*\r?\n)?/.exec(text)?.[0].length ?? 0;
  return [
    {
      title: `Ignore ${rule.id} here`,
      edit: lineAt(Math.max(lineStart, fileStart), indent, "toolcheck-ignore"),
    },
    { title: `Ignore ${rule.id} in this file`, edit: lineAt(fileStart, "", "toolcheck-ignore-file") },
  ];
}

/** The start of the offset's line, or of the command that runs through that line. */
function lineForComment({ text, commands }: Source, offset: number): number {
  const lineStartAt = (at: number): number => text.slice(0, at).lastIndexOf("\n") + 1;
  return (commands?.() ?? []).reduceRight(
    (line, { start, end }) => (start < line && line < end ? lineStartAt(start) : line),
    lineStartAt(offset),
  );
}

function ignoredBy(comment: Range, source: Source, subjects: Subject[]): Ignored | undefined {
  const [directive, wholeFile, names = ""] = DIRECTIVE.exec(source.text.slice(comment.start, comment.end)) ?? [];
  if (directive === undefined) return undefined;
  const rules = names.split(/[\s,]+/).filter(Boolean);
  if (wholeFile) return { start: 0, end: source.text.length + 1, rules };
  const line = { source, ...nextCodeLine(source, comment) };
  const ends = subjects.map(({ value }) => endOfValuesOn(line, value, new Set()));
  return {
    start: line.start,
    end: ends.reduce((first, second) => Math.max(first, second), endOfCommandsOn(line)),
    rules,
  };
}

/** Where the commands that start on a line end, with those that start on their last line. */
function endOfCommandsOn(line: Span): number {
  let { end } = line;
  for (const command of line.source.commands?.() ?? [])
    if (line.start <= command.start && command.start <= end && end < command.end)
      end = endOfLine(line.source.text, command.end);
  return end;
}

function endOfLine(text: string, offset: number): number {
  return (text.indexOf("\n", offset) + 1 || text.length + 1) - 1;
}

/** Further comments may stand between an ignore comment and its line. */
function nextCodeLine(source: Source, comment: Range): Range {
  const { text } = source;
  const start = Math.min(endOfLine(text, comment.end) + 1, text.length);
  const line = { start, end: endOfLine(text, start) };
  const fills = (other: Range): boolean =>
    other.start >= start &&
    other.start < line.end &&
    (text.slice(start, other.start) + text.slice(other.end, endOfLine(text, other.end))).trim() === "";
  const next = source.comments().find(fills);
  return next ? nextCodeLine(source, next) : line;
}

/** Where the last of the values and properties that start on a line ends. */
function endOfValuesOn(line: Span, value: Value, seen: Set<Value>): number {
  if (seen.has(value)) return 0;
  seen.add(value);
  const endOf = (span: Span | undefined): number =>
    span?.source === line.source && line.start <= span.start && span.start < line.end ? span.end : 0;
  const steps =
    value.kind === "alternatives"
      ? value.options.map((option) => ({ ...option, property: undefined }))
      : stepsFrom(value);
  let end = isBlockOn(line, value) ? 0 : endOf(value);
  for (const step of steps) end = Math.max(end, endOf(step.property), endOfValuesOn(line, step.value, seen));
  return end;
}

/** A YAML block starts with its first entry. A comment there is about that entry, unless the block is a list's item. */
function isBlockOn(line: Span, value: Value): boolean {
  const { text } = line.source;
  const isBlock =
    value.kind === "object" ? !value.derived && value.properties[0]?.start === value.start : text[value.start] === "-";
  return isBlock && value.start < line.end && !text.slice(line.start, value.start).includes("-");
}
