import { firstIndexWhere } from "../common/search";
import { endsLine, skipSpaces, skipSpacesBack, startsLine } from "../readers/spelling/lines";
import type { Settings } from "../request/settings";
import type { Subject } from "../request/subject";
import { UNKNOWN_IGNORED_RULE, UNUSED_IGNORE } from "../rules/file-problems";
import { type Finding, findingOf, type Problem } from "../rules/finding";
import { ALL_RULE_PAGES } from "../rules/pages";
import { nearMiss, quote } from "../rules/wording";
import type { TextEdit } from "../values/edit";
import type { Reading } from "../values/reading";
import type { Source } from "../values/source";
import type { Range } from "../values/value";
import { type Directive, directivesIn } from "./ignore-directives";

const pageOf = (id: string): Finding["rule"] | undefined => ALL_RULE_PAGES.find((page) => page.id === id);
const meantBy = (word: string): string | undefined =>
  nearMiss(
    word,
    ALL_RULE_PAGES.map(({ id }) => id),
  );

/** The findings on a file's ignore comments. `found` are its other findings, before any is ignored. */
export function ignoreMistakes(
  found: Problem[],
  { source, syntaxErrors }: Reading,
  subjects: Subject[],
  settings: Settings,
): Finding[] {
  const directives = directivesIn(source, subjects);
  const ordered = directives.length > 0 ? found.toSorted((first, second) => first.start - second.start) : [];
  return directives.flatMap((directive) => [
    ...unknownRules(directive, source),
    // Half-typed text may hide a finding for the moment.
    ...(syntaxErrors.length > 0 ? [] : unusedRules(directive, ordered, source, settings)),
  ]);
}

/** Plain words behind the first id are the author's reason. */
function unknownRules({ rules }: Directive, source: Source): Finding[] {
  return rules.flatMap(({ id, start, end }, index) => {
    if (pageOf(id) || (index > 0 && !/[-_]/.test(id))) return [];
    const meant = meantBy(id);
    const advice = meant ? `Use ${quote(meant)}.` : 'Name a rule here, and put a reason behind "--".';
    const message = `${quote(id)} is not a rule, so this ignores nothing. ${advice}`;
    return findingOf(UNKNOWN_IGNORED_RULE, { at: { source, start, end }, message });
  });
}

function unusedRules(directive: Directive, findings: Problem[], source: Source, { skipsHints }: Settings): Finding[] {
  const { covered } = directive;
  const indexAt = (offset: number): number => firstIndexWhere(findings, ({ start }) => start >= offset);
  const found = new Set(findings.slice(indexAt(covered.start), indexAt(covered.end)).map(({ rule }) => rule.id));
  const where = directive.wholeFile ? "in this file" : "on the next line";
  const report = ({ start, end }: Range, what: string): Finding =>
    findingOf(UNUSED_IGNORE, {
      at: { source, start, end },
      message: `There is ${what} to ignore ${where}. Remove this.`,
    });
  if (directive.rules.length === 0) return found.size > 0 || skipsHints ? [] : [report(directive, "no finding")];
  return directive.rules.flatMap((named) => {
    const page = pageOf(named.id);
    const wasRun = page && !isAboutComment(page) && !(skipsHints && page.level === "hint");
    return wasRun && !found.has(named.id) ? report(named, `no ${named.id} finding`) : [];
  });
}

export function isAboutComment(rule: Finding["rule"]): boolean {
  return rule === UNKNOWN_IGNORED_RULE || rule === UNUSED_IGNORE;
}

/** The fixes for a finding on an ignore comment. They edit text, since a comment is no value. */
export function commentFixes({ rule, source, start }: Finding): { title: string; edit: TextEdit }[] {
  const directive = directivesIn(source, []).find((each) => each.start <= start && start < each.end);
  if (!directive) return [];
  const removal = { title: "Remove the ignore comment", edit: { ...withItsSpace(directive, source.text), text: "" } };
  const index = directive.rules.findIndex((each) => each.start === start);
  const [before, named, after] = [-1, 0, 1].map((step) => directive.rules[index + step]);
  if (!named) return [removal];
  const meant = rule === UNKNOWN_IGNORED_RULE ? meantBy(named.id) : undefined;
  const range = before ? { start: before.end, end: named.end } : { start, end: after?.start ?? named.end };
  // Without its last rule, the comment would ignore them all.
  const isLast = directive.rules.every((each) => each === named || !each.id.includes("-"));
  return [
    ...(meant ? [{ title: `Change to ${quote(meant)}`, edit: { start, end: named.end, text: meant } }] : []),
    isLast ? removal : { title: `Remove ${quote(named.id)} from the comment`, edit: { ...range, text: "" } },
  ];
}

/** A comment that has its line to itself goes with that line. */
function withItsSpace({ start, end }: Range, text: string): Range {
  const isAlone = startsLine(text, start) && endsLine(text, end);
  const lineEnd = text.indexOf("\n", skipSpaces(text, end)) + 1 || text.length;
  return { start: skipSpacesBack(text, start), end: isAlone ? lineEnd : end };
}
