import { get, isUnset, spanOf, stringAt } from "../../access";
import type { LoopFacts } from "../../reading";
import type { Span } from "../../value";
import type { Send } from "../api/send";
import { isAlike } from "../merge-snapshots";
import type { CallNode } from "../syntax";
import type { Observation, Seen } from "./observations";

/** Sorts what was seen by the call that it is about. */
export class LoopFactFinder {
  private readonly seen = new Map<CallNode | undefined, Observation[]>();
  private readonly sendsByNode = new Map<CallNode, Send>();
  private readonly sendsByMessages = new Map<unknown, Send[]>();

  constructor(observations: Observation[], sends: Send[]) {
    for (const observation of observations)
      for (const reply of observation.replies.length > 0 ? observation.replies : [undefined])
        add(this.seen, reply, observation);
    for (const send of sends) {
      this.sendsByNode.set(send.node, send);
      if (send.messages && send.call.endpoint === "messages") add(this.sendsByMessages, send.messages, send);
    }
  }

  /** `sends` are the times that one call was reached. */
  factsOf(node: CallNode, sends: Send[]): LoopFacts {
    const all = (what: Seen) => (this.seen.get(node) ?? []).filter((each) => each.what === what).map((each) => each.at);
    const has = (what: Seen) => all(what).length > 0;
    const stops = new Set(all("stops at first call").map(({ start }) => start));
    const picks = distinct([...all("one answer"), ...all("answer").filter(({ start }) => stops.has(start))]);
    const isAnsweredElsewhere = all("answer").some(({ start }) => !stops.has(start)) || this.seen.has(undefined);
    const isAnswered = isAnsweredElsewhere || picks.length > 0;
    const isOnlyAnswer = has("echo") && picks.length === 1 && !isAnsweredElsewhere && !has("calls counted");
    const reads = (as: "text" | "call") => distinct(all(`first block as ${as}`)).map((at) => ({ at, as }));
    const output = sends.find((send) => send.output && this.isRequestedFreely(send.output.trace?.replies))?.output;
    return {
      onlyAnswered: isOnlyAnswer ? picks[0] : undefined,
      repeatedTurn: has("calls counted") ? undefined : all("echo per call")[0],
      firstBlockReads: has("first block checked") ? [] : [...reads("text"), ...reads("call")],
      looksForCalls: has("calls sought") || sends.some(({ node }) => isRunner(node)),
      outputInSystem: output && spanOf(output),
      outputInText: isAnswered || !this.isRequestedFreely([node]) ? undefined : all("output as text")[0],
      unguardedHandler: has("error result") ? undefined : all("unguarded handler")[0],
      otherChoice: sends.map((send) => this.otherChoiceFor(send)).find((span) => span),
    };
  }

  /** A forced call is a way to get structured data, and what code makes of that is no tool's output. */
  private isRequestedFreely(replies: CallNode[] = []): boolean {
    return replies.some((reply) => {
      const body = this.sendsByNode.get(reply)?.value;
      return body && stringAt(get(body, "tool_choice"), "type") !== "tool";
    });
  }

  private otherChoiceFor(send: Send): Span | undefined {
    if (send.variedChoice) return spanOf(send.variedChoice);
    const sends = this.sendsByMessages.get(send.messages) ?? [];
    const earlier = sends[sends.indexOf(send) - 1];
    if (!earlier || earlier.node === send.node) return undefined;
    const [before, now] = [get(earlier.value, "tool_choice"), get(send.value, "tool_choice")];
    const types = [before, now].map((choice) => (isUnset(choice) ? "auto" : stringAt(choice, "type")));
    if (types.includes(undefined) || isAlike(before, now) || types.every((type) => type === "auto")) return undefined;
    return isUnset(before) ? earlier.call.span : spanOf(before);
  }
}

function isRunner({ callee }: CallNode): boolean {
  return callee.kind === "member" && callee.key.kind === "constant" && /runner/i.test(String(callee.key.value));
}

function distinct(spans: Span[]): Span[] {
  return [...new Map(spans.map((span) => [span.start, span])).values()];
}

function add<Key, Member>(groups: Map<Key, Member[]>, key: Key, member: Member): void {
  const group = groups.get(key);
  if (group) group.push(member);
  else groups.set(key, [member]);
}
