import type { Block } from "../request/conversation";
import type { Request } from "../request/request";
import { lazy } from "../values/lazy";
import { RULES } from ".";
import { INTERNAL_ERROR } from "./file-problems";
import { type Finding, findingOf } from "./finding";
import type { Report, Rule } from "./rule";

type Runner = (request: Request, report: Report, blocks: Map<string, Block[]>) => void;

/** One flat list of hooks, so that a request does not pay for asking each rule about each kind of hook. */
const allRunners = lazy(() => runnersOf(RULES));

/** Runs every rule that applies. A rule that throws gives a finding, and the others go on. */
export function runRules(request: Request, runners = allRunners()): Finding[] {
  const findings: Finding[] = [];
  const blocks = blocksByType(request);
  const { openAiFormat } = request.subject;
  let current: Rule;
  const report: Report = (fault) => findings.push(findingOf(current, fault, request));
  for (const { rule, run } of runners) {
    if (openAiFormat ? !rule.openAiFormat : request.target.otherMaker && !rule.anyMaker) continue;
    current = rule;
    try {
      run(request, report, blocks);
    } catch (error) {
      const message = `The rule ${rule.id} failed here, so it may have missed something: ${error}`;
      findings.push(findingOf(INTERNAL_ERROR, { at: request.root, message }, request));
    }
  }
  return findings;
}

export function runnersOf(rules: Rule[]): { rule: Rule; run: Runner }[] {
  return rules.flatMap((rule) => hooksOf(rule).map((run) => ({ rule, run })));
}

function hooksOf({ subject, request: whole, tool, schema, turn, message, blocks = {} }: Rule): Runner[] {
  const runners: (Runner | undefined)[] = [
    subject,
    whole && ((request, report) => request.body && whole(request.body, request, report)),
    tool && forEach(tool, (request) => request.tools),
    schema && forEach(schema, (request) => request.schemas),
    turn && forEach(turn, (request) => request.conversation.turns.filter(({ role }) => role !== undefined)),
    message && forEach(message, (request) => request.conversation.messages),
    ...Object.entries(blocks).map(([type, hook]) => forEach(hook, (_, byType) => byType.get(type))),
  ];
  return runners.filter((runner) => runner !== undefined);
}

function forEach<T>(
  hook: (part: T, request: Request, report: Report) => void,
  partsOf: (request: Request, blocks: Map<string, Block[]>) => T[] | undefined,
): Runner {
  return (request, report, blocks) => {
    const parts = partsOf(request, blocks);
    if (parts) for (const part of parts) hook(part, request, report);
  };
}

function blocksByType(request: Request): Map<string, Block[]> {
  const byType = new Map<string, Block[]>();
  const add = (block: Block): void => {
    if (block.type === undefined) return;
    const known = byType.get(block.type);
    if (known) known.push(block);
    else byType.set(block.type, [block]);
    for (const child of block.children) add(child);
  };
  for (const message of request.conversation.messages) for (const block of message.blocks) add(block);
  return byType;
}
