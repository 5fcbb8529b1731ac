import { contains, get, isGap, isUncertain, itemsOf, spanOf, stringAt } from "../../values/access";
import { isFullyKnown } from "../../values/json";
import { placeKey } from "../../values/places";
import type { ArrayValue, ObjectValue, Span, Value } from "../../values/value";
import { type Completer, withoutSamples } from "./complete";
import { derive, withFields, withText } from "./derive";
import { type BodyPath, fieldPlace, itemPlace } from "./places";
import { promptQuestion, textOf } from "./questions";

const PROMPT_NAME = /question|prompt|query|input|message|request|task|text/i;

/** The messages of a conversation's first round, with the form's prompt in the last user message. `call` sends them. */
export function openingOf(written: Value, place: BodyPath, completer: Completer, call: Span): Value {
  const list = completer.assume(written, place);
  const asked = (at: Value): Value => {
    const message = derive({ role: "user" }, at.slot ?? at) as ObjectValue;
    return withFields(message, { content: prompted({ kind: "unknown", ...spanOf(at.slot ?? at) }, completer) });
  };
  if (isUncertain(list)) return { ...(derive([], list) as ArrayValue), items: [asked(written)] };
  if (list.kind !== "array") return list;
  const all = withoutSamples(list.items)
    .map((item, index) => completer.assume(item, itemPlace(place, index, item)))
    .filter(({ kind }) => kind !== "absent");
  if (all.length === 0 && written.kind === "alternatives") return { ...list, items: [asked(written)] };
  const items = beforePlayedTurns(all, completer);
  const index = promptIndex(items);
  const filled = (message: Value): Value =>
    message.kind === "object" && stringAt(message, "role") === "user"
      ? withPromptIn(message, "content", itemPlace(place, index, message), completer)
      : asked(isGap(message) ? written : message);
  const prompt = items[index];
  const firstRound = items.flatMap((item, at) => {
    if (at === index) return filled(item);
    return isOtherRound(item, prompt, list, call) ? [] : item;
  });
  return { ...list, items: firstRound };
}

/** The last message that may be the user's. What is only added after a written user message is not their turn. */
function promptIndex(items: Value[]): number {
  const roleOf = (item: Value | undefined): string | undefined => item && stringAt(item, "role");
  return items.findLastIndex((item, index) => {
    if (!isGap(item)) return roleOf(item) === "user" || (roleOf(item) === undefined && !isFullyKnown(item));
    const before = items.slice(0, index).findLast((each) => !isGap(each));
    return before === undefined || roleOf(before) === "assistant";
  });
}

/** What another round adds is written after the call, or is this round's message over again. */
function isOtherRound(item: Value, prompt: Value | undefined, list: ArrayValue, call: Span): boolean {
  if (isFullyKnown(item) || contains(list, item)) return false;
  const isAfterCall = isGap(item) && item.source.uri === call.source.uri && item.start > call.end;
  return isAfterCall || (prompt !== undefined && placeKey(prompt) === placeKey(item));
}

/** A request that returns results holds Claude's earlier answer, which only a run can give. So the test starts there. */
function beforePlayedTurns(items: Value[], { form }: Completer): Value[] {
  const returnsResults = (message: Value | undefined): boolean => {
    const content = message && get(message, "content");
    if (content?.kind === "unknown") return content.type !== "string" && !PROMPT_NAME.test(textOf(content));
    return (
      content?.kind === "array" &&
      content.items.some((block) => isGap(block) || stringAt(block, "type") === "tool_result")
    );
  };
  const written = items.filter((item) => !isGap(item));
  const isPlayed = (item: Value, index: number): boolean =>
    item !== items[0] &&
    stringAt(item, "role") === "assistant" &&
    !isFullyKnown(item) &&
    returnsResults(written[index + 1]);
  const first = written.findIndex(isPlayed);
  const [before, played] = [written[first - 1], written[first]];
  if (!played) return items;
  form.notes.push("The source goes on from an earlier answer, so the test starts with the messages before that.");
  // What lies between the user's message and that answer comes from a loop's earlier rounds.
  return items.slice(
    0,
    before && stringAt(before, "role") === "user" ? items.indexOf(before) + 1 : items.indexOf(played),
  );
}

function withPromptIn(holder: ObjectValue, key: string, outer: BodyPath, completer: Completer): ObjectValue {
  const place = fieldPlace(outer, holder, key);
  const value = completer.assume(get(holder, key), place);
  if (value.kind !== "array") {
    const isText = ["string", "unknown", "alternatives"].includes(value.kind);
    return isText ? withFields(holder, { [key]: prompted(value, completer) }) : holder;
  }
  const blocks = withoutSamples(itemsOf(value)).map((block, index) =>
    completer.assume(block, itemPlace(place, index, block)),
  );
  if (blocks.length > 0 && blocks.every(isGap))
    return withFields(holder, { [key]: prompted({ ...value, kind: "unknown" }, completer) });
  const index = blocks.findLastIndex((block) => stringAt(block, "type") === "text");
  const block = blocks[index];
  if (block?.kind !== "object") return holder;
  const items = blocks.with(index, withPromptIn(block, "text", itemPlace(place, index, block), completer));
  return withFields(holder, { [key]: { ...value, items } });
}

/** In a template, the prompt fills the hole that is named like one, or else the last. */
function prompted(text: Value, completer: Completer): Value {
  const parts = (text.kind === "unknown" && text.parts) || [];
  const holes = parts.filter((part) => !isFullyKnown(part));
  const hole = holes.findLast((each) => PROMPT_NAME.test(textOf(each))) ?? holes.at(-1);
  if (text.kind !== "unknown" || !hole) return withText(text, String(completer.form.ask(promptQuestion(text)) ?? ""));
  return { ...text, parts: parts.map((part) => (part === hole ? prompted(part, completer) : part)) };
}
