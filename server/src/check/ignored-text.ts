import { firstIndexWhere } from "../common/search";
import { indexOrEnd } from "../readers/repair/tokens";
import type { Subject } from "../request/subject";
import type { Source } from "../values/source";
import type { Range, Span, Value } from "../values/value";

/** A line, and where the last thing that starts on it ends. */
interface Line extends Range {
  reach: number;
}

/** What each of these comments covers: the next line of code, and the values, strings and commands that start there. */
export function textBelow(comments: Range[], source: Source, subjects: Subject[]): Range[] {
  const lines = comments.map((comment): Line => {
    const line = nextCodeLine(source, comment);
    return { ...line, reach: endOfUnbreakableOn(line, source) };
  });
  const distinct = new Map(lines.map((line) => [line.start, line]));
  if (lines.length > 0) extendOverValues([...distinct.values()], source, subjects);
  return lines.map(({ start, reach }) => ({ start, end: distinct.get(start)?.reach ?? reach }));
}

/** Further comments may stand between an ignore comment and its line. */
function nextCodeLine(source: Source, comment: Range): Range {
  const { text } = source;
  const comments = source.comments();
  for (let last = comment; ; ) {
    const start = Math.min(indexOrEnd(text, "\n", last.end) + 1, text.length);
    const line = { start, end: indexOrEnd(text, "\n", start) };
    const next = comments[firstIndexWhere(comments, (other) => other.start >= start)];
    if (!next || next.start >= line.end) return line;
    if ((text.slice(start, next.start) + text.slice(next.end, indexOrEnd(text, "\n", next.end))).trim() !== "")
      return line;
    last = next;
  }
}

/** Where the unbreakable stretches that start on a line end, with those that start on their last line. */
function endOfUnbreakableOn(line: Range, source: Source): number {
  const stretches = source.unbreakable?.() ?? [];
  let { end } = line;
  for (let index = firstIndexWhere(stretches, ({ start }) => start >= line.start); ; index++) {
    const stretch = stretches[index];
    if (!stretch || stretch.start > end) return end;
    if (stretch.end > end) end = indexOrEnd(source.text, "\n", stretch.end);
  }
}

function extendOverValues(lines: Line[], source: Source, subjects: Subject[]): void {
  const seen = new Set<Value>();
  const lineOf = (span: Span): Line | undefined => {
    const line = span.source === source ? lines[firstIndexWhere(lines, ({ end }) => end > span.start)] : undefined;
    return line && line.start <= span.start ? line : undefined;
  };
  const extend = (line: Line | undefined, { end }: Range): void => {
    if (line) line.reach = Math.max(line.reach, end);
  };
  const visit = (value: Value): void => {
    if (seen.has(value)) return;
    seen.add(value);
    const line = lineOf(value);
    if (line && !isBlockOn(line, value)) extend(line, value);
    if (value.kind === "array") for (const item of value.items) visit(item);
    if (value.kind === "alternatives") for (const option of value.options) visit(option.value);
    for (const property of value.kind === "object" ? value.properties : []) {
      extend(lineOf(property), property);
      visit(property.value);
    }
  };
  for (const { value } of subjects) visit(value);
}

/** A YAML block starts with its first entry. A comment there is about that entry, unless the block is a list's item. */
function isBlockOn(line: Range, value: Value): boolean {
  const { text } = value.source;
  const isBlock =
    value.kind === "object" ? !value.derived && value.properties[0]?.start === value.start : text[value.start] === "-";
  return isBlock && !text.slice(line.start, value.start).includes("-");
}
