import { groupBy } from "../../common/grouping";
import { get, isUnset, itemsOf, spanOf, stringAt, typeOf } from "../../values/access";
import { optionsOf } from "../../values/branches";
import { distinctPlaces } from "../../values/places";
import type { LoopFacts } from "../../values/reading";
import type { Span, Value } from "../../values/value";
import { isAlike } from "../common/merge-snapshots";
import type { Send } from "../common/send";
import { ANY_REPLY, type Observation, type Seen } from "./observations";
import { labelOf } from "./traces";

/** The fields that decide what a reply can hold. */
const DECISIVE = ["model", "thinking", "tools", "tool_choice"];

/** Sorts what was seen by the call that it is about. */
export class LoopFactFinder {
  private readonly seen: Map<string | undefined, Observation[]>;
  private readonly sendsByReply: Map<string, Send[]>;
  private readonly sendsByMessages: Map<unknown, Send[]>;

  constructor(observations: Observation[], sends: Send[]) {
    this.seen = groupBy(observations, ({ replies }) => (replies.length > 0 ? replies : [undefined]));
    this.sendsByReply = groupBy(sends, ({ reply }) => [reply]);
    this.sendsByMessages = groupBy(sends, ({ messages, call }) =>
      messages && call.endpoint === "messages" ? [messages] : [],
    );
  }

  /** `sends` are the times that one call was reached. Of callers that ask for different replies, what all do counts. */
  factsOf(sends: Send[]): LoopFacts {
    const [first] = sends as [Send, ...Send[]];
    const isLike = (send: Send) => DECISIVE.every((key) => isAlike(get(send.value, key), get(first.value, key)));
    const others = sends.filter((send) => send.reply !== first.reply && !isLike(send));
    const facts = this.factsOfAlike(sends.filter((send) => !others.includes(send)));
    if (others.length === 0) return facts;
    const more = this.factsOf(others.slice(0, 16));
    const shared = (key: Exclude<keyof LoopFacts, "firstBlockReads" | "looksForCalls">) => more[key] && facts[key];
    return {
      onlyAnswered: shared("onlyAnswered"),
      repeatedTurn: shared("repeatedTurn"),
      resultsWithoutTurn: shared("resultsWithoutTurn"),
      wrongResultId: facts.wrongResultId ?? more.wrongResultId,
      firstBlockReads: facts.firstBlockReads.filter(({ at }) =>
        more.firstBlockReads.some((read) => read.at.start === at.start),
      ),
      looksForCalls: facts.looksForCalls || more.looksForCalls,
      outputInSystem: facts.outputInSystem ?? more.outputInSystem,
      outputInText: facts.outputInText ?? more.outputInText,
      unguardedHandler: facts.unguardedHandler ?? more.unguardedHandler,
      otherChoice: facts.otherChoice ?? more.otherChoice,
    };
  }

  private factsOfAlike(sends: Send[]): LoopFacts {
    const replies = [...new Set(sends.map(({ reply }) => reply))];
    const seen = groupBy(
      replies.flatMap((reply) => this.seen.get(reply) ?? []),
      ({ what }) => [what],
    );
    const all = (what: Seen) => seen.get(what)?.map(({ at }) => at) ?? [];
    const stops = new Set(all("stops at first call").map(({ start }) => start));
    const picks = distinctPlaces([...all("one answer"), ...all("answer").filter(({ start }) => stops.has(start))]);
    const isAnsweredElsewhere = all("answer").some(({ start }) => !stops.has(start)) || this.seen.has(undefined);
    const isOnlyAnswer = seen.has("echo") && picks.length === 1 && !isAnsweredElsewhere && !seen.has("calls counted");
    const isAnswered = isAnsweredElsewhere || picks.length > 0;
    const isChecked = seen.has("first block checked") || seen.has("content changed");
    const reads = (as: "text" | "call") => distinctPlaces(all(`first block as ${as}`)).map((at) => ({ at, as }));
    const output = sends.find((send) => send.output && this.isRequestedFreely(labelOf(send.output)?.replies))?.output;
    const isTurnLost = (seen.has("answer") || seen.has("one answer")) && !this.seen.has(ANY_REPLY);
    return {
      resultsWithoutTurn: isTurnLost
        ? sends.map((send) => resultsAmongUserTurns(send, seen.has("echo"))).find((span) => span)
        : undefined,
      wrongResultId: all("answer under another id")[0],
      onlyAnswered: isOnlyAnswer ? picks[0] : undefined,
      repeatedTurn: seen.has("calls counted") || !isAnswered ? undefined : all("echo per call")[0],
      firstBlockReads: isChecked ? [] : [...(seen.has("text sought") ? [] : reads("text")), ...reads("call")],
      looksForCalls: seen.has("calls sought") || sends.some(({ runsTools }) => runsTools),
      // A request whose reply answers a call is itself the tool, as a sub-agent is.
      outputInSystem: output && !seen.has("given as result") ? spanOf(output) : undefined,
      outputInText: isAnswered || !this.isRequestedFreely(replies) ? undefined : all("output as text")[0],
      unguardedHandler: seen.has("error result") ? undefined : all("unguarded handler")[0],
      otherChoice: sends.map((send) => this.otherChoiceFor(send)).find((span) => span),
    };
  }

  /** A forced call is a way to get structured data, and what code makes of that is no tool's output. */
  private isRequestedFreely(replies: string[] = []): boolean {
    const sends = replies.flatMap((reply) => this.sendsByReply.get(reply) ?? []);
    return sends.some(({ value }) => stringAt(get(value, "tool_choice"), "type") !== "tool");
  }

  private otherChoiceFor(send: Send): Span | undefined {
    if (send.variedChoice) return spanOf(send.variedChoice);
    const sends = this.sendsByMessages.get(send.messages) ?? [];
    const earlier = sends[sends.indexOf(send) - 1];
    if (!earlier || earlier.reply === send.reply) return undefined;
    const [before, now] = [get(earlier.value, "tool_choice"), get(send.value, "tool_choice")];
    const types = [before, now].map((choice) => (isUnset(choice) ? "auto" : stringAt(choice, "type")));
    if (types.includes(undefined) || isAlike(before, now) || types.every((type) => type === "auto")) return undefined;
    return isUnset(before) ? earlier.call.span : spanOf(before);
  }
}

/** The message with results, where a loop adds no message before it that can hold a call. A runner or a thread keeps the reply itself. */
function resultsAmongUserTurns({ samples, runsTools, call, value }: Send, isEchoed: boolean): Span | undefined {
  const messages = samples.filter(({ role }) => role === "message").map((sample) => sample.value);
  if (runsTools || call.threaded || !isUnset(get(value, "thread"))) return undefined;
  const mayHoldCalls = (message: Value) =>
    stringAt(message, "role") !== "user" && typeOf(get(message, "content")) !== "string";
  const turn = messages.find(mayHoldCalls);
  const results = messages.find((message) =>
    itemsOf(get(message, "content"))
      .flatMap(optionsOf)
      .some((block) => stringAt(block, "type") === "tool_result"),
  );
  if (!results || !turn) return results && !isEchoed ? spanOf(results) : undefined;
  // Both where they are written and where they are added, the results lie between the call and its reply.
  const isBetween = results.source === call.span.source && call.span.end < results.start && results.start < turn.start;
  const isAddedFirst = turn.source === results.source && messages.indexOf(results) < messages.indexOf(turn);
  return isEchoed && isBetween && isAddedFirst ? spanOf(results) : undefined;
}
