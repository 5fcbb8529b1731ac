import { groupBy } from "../../common/grouping";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { type Scope, spanIn } from "../../evaluator/scope";
import type { Term } from "../../evaluator/terms/terms";
import { ABSENT, spanOf } from "../../values/access";
import { placeKey } from "../../values/places";
import type { Call, Candidate, Via } from "../../values/reading";
import type { Span, Value } from "../../values/value";
import { eventsOf, record } from "./events";
import { isAlike, mergeSnapshots } from "./merge-snapshots";
import { doubtModel } from "./send";
import { samplesIn, snapshot } from "./snapshot";
import { objectAt, propertyAt } from "./wire";

/** A tool or a request that a library would make of what the code gives it, in the API's own shape. */
export interface Offer {
  kind: "offer";
  role: "tool" | "tools" | "request";
  value: Value;
  via: Via;
  call?: Call;
  /** For a tool: the server that lists it, and the innermost condition under which it does. */
  server?: object;
  guard?: object;
  /** The model or the tool that it shows by itself. A request that uses that knows more, and takes its place. */
  made?: Term;
}

/** How a framework sends its request. */
export interface Route extends Partial<Pick<Call, "platform" | "url">> {
  /** The `anthropic-version` header, where it is known. */
  version?: string;
}

const used = new WeakSet<Term>();

/** A call has taken this model or tool, for Claude or for another provider. */
export function markUsed(made: Term): void {
  used.add(made);
}

/** Records a tool. Tools with the same `server` are checked as one list, so that two with one name show. */
export function offerTool({ run }: Scope, tool: Term, via: Via, server?: object): void {
  // A tool that an imported function offers stands at the call to that function.
  const slot = tool.source === run.main.source ? undefined : siteOf(run, []);
  const value = { ...snapshot(run, tool, { sent: true }), slot };
  const guard = run.path.guards.findLast(({ holds }) => holds !== undefined);
  record(run, { kind: "offer", role: "tool", value, via: guard ? { ...via, optional: true } : via, server, guard });
}

/** Records a whole list of tools, and each tool that only a loop adds to it. */
export function offerTools({ run }: Scope, tools: Term, via: Via): void {
  record(run, { kind: "offer", role: "tools", value: snapshot(run, tools, { sent: true }), via });
  for (const sample of samplesIn(tools))
    record(run, { kind: "offer", role: "tool", value: snapshot(run, sample, { sent: true, sample: true }), via });
}

/** Records a framework's request. What an imported function sends counts as sent by the call to it. */
export function offerRequest(invocation: Invocation, body: Term, via: Via, route: Route = {}, made?: Term): void {
  const { run } = invocation;
  const call = callOf(invocation, route);
  if (!call) return;
  const value = doubtModel(run, body, snapshot(run, body, { sent: true }));
  record(run, { kind: "offer", role: "request", value, via, call, made });
}

/** Undefined for a call that the file being checked does not lead to. */
export function callOf(invocation: Invocation, { version, url = ABSENT, platform }: Route): Call | undefined {
  const site = siteOf(invocation.run, [invocation]);
  if (!site) return undefined;
  const named = version ? [propertyAt(site, "anthropic-version", { kind: "string", value: version, ...site })] : [];
  return { span: site, endpoint: "messages", url, platform, headers: objectAt(site, named, true) };
}

/** Records a tool, or a list of them, that counts only if no call uses it. */
export function offerUnusedTool({ run }: Scope, tool: Term, via: Via, made: Term): void {
  const role = tool.kind === "array" ? "tools" : "tool";
  record(run, { kind: "offer", role, value: snapshot(run, tool, { sent: true }), via, made });
}

/** The innermost callee, among a call and those that led to it, that stands in the file being checked. */
function siteOf(run: Run, innermost: Invocation[]): Span | undefined {
  const calls = [...run.path.stack.map(({ call }) => call), ...innermost];
  const site = calls.findLast((call) => call?.node && call.scope.program === run.main);
  return site?.node && spanIn(site.scope, site.node.callee);
}

export function offeredCandidates(run: Run): Candidate[] {
  const offers = eventsOf(run, "offer").filter(({ made }) => !made || !used.has(made));
  const requests = groupBy(offers, ({ call, via }) =>
    call ? [`${call.span.end} ${call.platform} ${via.library} ${via.condition}`] : [],
  );
  const merged = Array.from(requests.values(), (same) => ({
    ...same[0],
    value: mergeSnapshots(same.map(({ value }) => value)),
  }));
  const servers = groupBy(offers, ({ server }) => (server ? [server] : []));
  const lists = [...servers.values()].flatMap((tools) =>
    Array.from(groupBy(tools, ({ guard }) => [guard]).values(), (same) => listOf(withoutRepeats(same))),
  );
  const others = withoutRepeats([...lists, ...offers.filter(({ call, server }) => !call && !server)]);
  return [...merged, ...others].map(({ role, value, via, call }) => ({ role, value, via, call, inProgram: true }));
}

function listOf(offers: Offer[]): Offer {
  const [first] = offers as [Offer, ...Offer[]];
  if (offers.length === 1) return first;
  const items = offers.map(({ value }) => value);
  return { ...first, role: "tools", value: { kind: "array", ...spanOf(first.value), derived: true, items } };
}

/** A function that is reached several times offers the same each time. */
function withoutRepeats(offers: Offer[]): Offer[] {
  const byPlace = groupBy(offers, ({ value }) => [placeKey(value)]);
  return [...byPlace.values()].flatMap((same) =>
    same.filter((offer, index) => !same.slice(0, index).some(({ value }) => isAlike(value, offer.value))),
  );
}
