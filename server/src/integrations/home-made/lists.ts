import { groupBy } from "../../common/grouping";
import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import type { Place } from "../../evaluator/slice/places";
import type { CallNode, ListNode } from "../../evaluator/syntax";
import { entryAt, fieldOf, gapOf, type Term, textOf } from "../../evaluator/terms/terms";
import type { Candidate } from "../../values/reading";
import type { Span } from "../../values/value";
import { toolCalled } from "../common/building";
import { record } from "../common/events";
import { entryNamed, keysOf } from "../common/shapes";
import { rootPlaceOf } from "../common/terms";
import { partsOf } from "../common/tool-parts";
import { isVague } from "../common/tool-vocabulary";
import { hasPart } from "./classes";
import { routeFor } from "./route";
import { LIST_TEXT, TOOL_TEXT } from "./texts";
import { candidateFor } from "./tools";

interface Listed {
  name: Term;
  slot: Span;
}

/** For each run, the tools that go into one list or one registry. */
const lists = new WeakMap<Run, Map<unknown, Map<number, Listed>>>();

const OF_LISTED = ["name", "get_name", "getName", "tool_name", "toolName", "function"];

const list: Sign = {
  text: [TOOL_TEXT, LIST_TEXT],
  on: "list",
  kind: "outline",
  isExtra: true,
  members: () => OF_LISTED,
  matches: ({ node }) => (node as ListNode).items.filter(isToolLike).length > 1,
  define(term, node, scope) {
    const written = new Map((node as ListNode).items.map((item) => [item.end, item]));
    for (const { term: tool, slot = tool } of term.kind === "array" ? term.content : [])
      noteListed(scope, term, tool, slot, written.get(slot.end));
  },
};

/** `registry.register(new ReadTool())` */
const registration: Sign = {
  text: [TOOL_TEXT, LIST_TEXT],
  on: "call",
  kind: "outline",
  members: () => OF_LISTED,
  matches: (place) => registrationsBeside(place).length > 1,
  meet({ scope, node, args: [item] }) {
    const [first] = registrationsBeside(rootPlaceOf(scope.run, node) as Place);
    if (item) noteListed(scope, first, item.term, item.slot ?? item.term, node?.args[0]);
  },
};

export const LIST_SIGNS = [list, registration];

/** Notes a tool as one of a list. Each is checked where it is defined, which leaves only two with one name to find. */
function noteListed(scope: Scope, list: unknown, tool: Term, slot: Span, node: SyntaxNode | undefined): void {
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

function isToolLike(node: SyntaxNode): boolean {
  if (node.kind === "object")
    return hasPart(keysOf(node), "schema") ? hasPart(keysOf(node), "name") : entryNamed(node, "function") !== undefined;
  return /tool/i.test(nameOf(node.kind === "call" ? node.callee : node) ?? "") && node.kind !== "constant";
}

/** The statements of its block that hand a tool to the same registry, itself included. */
function registrationsBeside({ node, parent }: Place): CallNode[] {
  const registryOf = (call: SyntaxNode): string | undefined => {
    if (call.kind !== "call" || !/^register/.test(nameOf(call.callee) ?? "")) return undefined;
    if (call.args.length !== 1 || !call.args.every(isToolLike)) return undefined;
    return call.callee.kind === "member" ? nameOf(call.callee.object) : "";
  };
  const registry = registryOf(node);
  const block = parent?.parent?.node;
  if (registry === undefined || block?.kind !== "block") return [];
  return block.body.flatMap((each) =>
    each.kind === "expression" && registryOf(each.value) === registry ? (each.value as CallNode) : [],
  );
}
