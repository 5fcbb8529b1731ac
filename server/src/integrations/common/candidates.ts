import { defaultHostOf, isOtherMakersHost } from "../../catalog/hosts";
import { groupBy } from "../../common/grouping";
import type { Run } from "../../evaluator/run";
import { propertyOf } from "../../values/access";
import { isSameTool, placeKey } from "../../values/places";
import type { Candidate } from "../../values/reading";
import { LoopFactFinder } from "../agent-loops/facts";
import { eventsOf } from "./events";
import { fragmentCandidates, samplesOf } from "./fragments";
import { offeredCandidates } from "./offers";
import { mergeSends } from "./send";

/** What a finished run has recorded: the requests, what only loops add to them, and the definitions. */
export function candidatesOf(run: Run): Candidate[] {
  const sends = eventsOf(run, "send");
  const finder = new LoopFactFinder(eventsOf(run, "observation"), sends);
  const calls = groupBy(sends, ({ call, node }) => [`${call.span.end} ${node.start}`]);
  const requests = Array.from(calls.values(), (reached): Candidate => {
    const { role, call, value } = mergeSends(reached);
    return { value, role, call: { ...call, loop: finder.factsOf(reached) }, inProgram: true };
  });
  requests.sort((first, second) => (first.call?.span.start ?? 0) - (second.call?.span.start ?? 0));
  // What a loop left counts before what later code made of it.
  const samples = new Map<string, Candidate>();
  // A sample is checked alone, as if it went to Claude.
  const toClaude = sends.filter(({ call }) => !isOtherMakersHost(defaultHostOf(call.url)));
  const lists = new Map(toClaude.map((send) => [send.messages ?? send.tools, send]));
  for (const sample of [
    ...toClaude.flatMap((send) => send.samples),
    ...[...lists.values()].flatMap((send) => samplesOf(run, send)),
  ])
    if (sample.value.kind === "object" && !samples.has(placeKey(sample.value)))
      samples.set(placeKey(sample.value), sample);
  const deferred = eventsOf(run, "deferred")
    .flatMap(({ candidates }) => candidates())
    // Two integrations may each know one definition for theirs. One that has read its schema goes first.
    .toSorted((first, second) => Number(hasUnreadSchema(first)) - Number(hasUnreadSchema(second)))
    .filter(({ via, value }, index, all) =>
      all
        .slice(0, index)
        .every((other) => !via || !other.via || other.via.library === via.library || !isSameTool(value, other.value)),
    );
  const fragments = fragmentCandidates(run, eventsOf(run, "fragment"));
  return [...requests, ...samples.values(), ...offeredCandidates(run), ...fragments, ...deferred];
}

function hasUnreadSchema({ value }: Candidate): boolean {
  return propertyOf(value, "input_schema")?.value.kind === "unknown";
}

const VERBATIM_KEYS = new Set(
  "name description system content text max_tokens budget_tokens temperature top_p top_k".split(" "),
);

/** The keys whose constants no integration has looked at. A library may do anything with what it is given. */
export function verbatimKeysIn(candidates: Candidate[]): ReadonlySet<string> {
  return candidates.some(({ via }) => via) ? new Set() : VERBATIM_KEYS;
}
