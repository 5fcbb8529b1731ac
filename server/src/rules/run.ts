import { lazy } from "../common/lazy";
import type { Block } from "../request/conversation";
import type { Request } from "../request/request";
import type { Settings } from "../request/settings";
import { RULES } from ".";
import { INTERNAL_ERROR } from "./file-problems";
import { type Finding, findingOf } from "./finding";
import type { Report, Rule } from "./rule";

type Hook<Part> = (part: Part, request: Request, report: Report) => void;
type PartsOf<Part> = (request: Request, blocks: Map<string, Block[]>) => Part[] | undefined;

/** The hooks that take one kind of part. A request that has no such part pays for none of them. */
interface Group {
  partsOf: PartsOf<unknown>;
  hooks: { rule: Rule; hook: Hook<unknown> }[];
}

/** A finding takes many times the memory of the value that it is about. */
const MAX_FINDINGS_PER_RULE = 20_000;

const hintIds = lazy(() => RULES.filter(({ level }) => level === "hint").map(({ id }) => id));
const allGroups = lazy(() => groupsOf(RULES));
const groupsWithoutHints = lazy(() => groupsOf(RULES.filter(({ level }) => level !== "hint")));

export function groupsFor({ skipsHints, rules }: Settings): Group[] {
  const isRaised = (id: string): boolean => rules?.[id] === "error" || rules?.[id] === "warning";
  return skipsHints && !(rules && hintIds().some(isRaised)) ? groupsWithoutHints() : allGroups();
}

/** Runs every rule that applies. A rule that throws gives a finding, and the others go on. */
export function runRules(request: Request, groups: Group[]): Finding[] {
  const findings: Finding[] = [];
  const blocks = blocksByType(request);
  const { openAiFormat } = request.subject;
  const { otherMaker } = request.target;
  let current: Rule;
  let full = 0;
  const report: Report = (fault) => findings.length < full && findings.push(findingOf(current, fault, request));
  for (const { partsOf, hooks } of groups) {
    const parts = partsOf(request, blocks);
    if (!parts?.length) continue;
    for (const { rule, hook } of hooks) {
      if (openAiFormat ? !rule.openAiFormat : otherMaker && !rule.anyMaker) continue;
      current = rule;
      full = findings.length + MAX_FINDINGS_PER_RULE;
      try {
        // An index loop, since this runs thousands of times before the engine has optimised iterators away.
        for (let index = 0; index < parts.length && findings.length < full; index++)
          hook(parts[index], request, report);
      } catch (error) {
        const message = `The rule ${rule.id} failed here, so it may have missed something: ${error}`;
        findings.push(findingOf(INTERNAL_ERROR, { at: request.root, message }, request));
      }
    }
  }
  const rank = ({ rule }: Finding): number => RULES.indexOf(rule);
  return findings.sort((first, second) => (first.rule === second.rule ? 0 : rank(first) - rank(second)));
}

export function groupsOf(rules: Rule[]): Group[] {
  const group = <Part>(partsOf: PartsOf<Part>, hookOf: (rule: Rule) => Hook<Part> | undefined): Group => ({
    partsOf,
    hooks: rules.filter(hookOf).map((rule) => ({ rule, hook: hookOf(rule) as Hook<unknown> })),
  });
  const blockTypes = new Set(rules.flatMap(({ blocks = {} }) => Object.keys(blocks)));
  return [
    group(
      (request) => [request],
      ({ subject }) => subject && ((request, _, report) => subject(request, report)),
    ),
    group(
      ({ body }) => body && [body],
      (rule) => rule.request,
    ),
    group(
      ({ tools }) => tools,
      (rule) => rule.tool,
    ),
    group(
      ({ schemas }) => schemas,
      (rule) => rule.schema,
    ),
    group(
      ({ conversation }) => conversation.turns.filter(({ role }) => role !== undefined),
      (rule) => rule.turn,
    ),
    group(
      ({ conversation }) => conversation.messages,
      (rule) => rule.message,
    ),
    ...[...blockTypes].map((type) =>
      group(
        (_, blocks) => blocks.get(type),
        (rule) => rule.blocks?.[type],
      ),
    ),
  ];
}

function blocksByType(request: Request): Map<string, Block[]> {
  const byType = new Map<string, Block[]>();
  const add = (block: Block): void => {
    if (block.type === undefined) return;
    const known = byType.get(block.type);
    if (known) known.push(block);
    else byType.set(block.type, [block]);
    if (block.children.length > 0) block.children.forEach(add);
  };
  for (const message of request.conversation.messages) message.blocks.forEach(add);
  return byType;
}
