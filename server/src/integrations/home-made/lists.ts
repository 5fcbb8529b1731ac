import { groupBy } from "../../common/grouping";
import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import { entryAt, fieldOf, gapOf, type Term, textOf } from "../../evaluator/terms/terms";
import type { Candidate } from "../../values/reading";
import type { Span } from "../../values/value";
import { toolCalled } from "../common/building";
import { record } from "../common/events";
import { partsOf } from "../common/tool-parts";
import { isVague } from "../common/tool-vocabulary";
import { candidateFor, routeFor } from "./tools";

interface Listed {
  name: Term;
  slot: Span;
}

/** For each run, the tools that go into one list or one registry. */
const lists = new WeakMap<Run, Map<unknown, Map<number, Listed>>>();

/** Notes a tool as one of a list. Each is checked where it is defined, which leaves only two with one name to find. */
export function noteListed(scope: Scope, list: unknown, tool: Term, slot: Span, node: SyntaxNode | undefined): void {
  const { run } = scope;
  if (scope.program !== run.main || run.path.muted) return;
  // Classes such as `BashTool20250124` are versions of one tool, of which code picks one.
  if (tool.kind === "object" && !tool.instance && /\d$/.test((node && nameOf(node)) ?? "")) return;
  const holder = fieldOf(tool, "function")?.kind === "object" ? fieldOf(tool, "function") : tool;
  const { name, description, schema } = partsOf(scope, holder);
  // A call of a tool has its name too, beside an input or arguments, and may be repeated.
  const isLiteral = holder?.kind === "object" && !holder.instance && !holder.blueprint;
  if (isLiteral && !description && (!schema || isVague(schema.key))) return;
  // The API's own tools are followed to their request, which sees whether code drops the repeats.
  if (fieldOf(tool, "input_schema") && tool.source === run.main.source) return;
  if (name?.term.kind !== "string" || name.term.value === "") return;
  const own = lists.get(run) ?? new Map<unknown, Map<number, Listed>>();
  const listed = own.get(list) ?? new Map<number, Listed>();
  lists.set(run, own.set(list, listed.set(slot.start, { name: name.term, slot })));
  record(run, { kind: "deferred", candidates: () => (own.delete(list) ? namesakesIn(run, [...listed.values()]) : []) });
}

function namesakesIn(run: Run, listed: Listed[]): Candidate[] {
  const repeated = [...groupBy(listed, ({ name }) => [textOf(name)]).values()].filter((same) => same.length > 1).flat();
  const [first] = repeated;
  if (!first || !routeFor(run)) return [];
  const items = repeated.map(({ name, slot }) => ({
    term: toolCalled(run, slot, entryAt(slot, name)),
    slot,
  }));
  return [candidateFor(run, run.derivedList(first.slot, [...items, { term: gapOf(first.slot) }]))];
}
