import { type Block, isComplete, textOf } from "../../request/conversation";
import type { Level } from "../../request/settings";
import { get, isSet, isUnset, itemsOf } from "../../values/access";
import { remove, set } from "../../values/edit";
import type { ObjectValue, Value } from "../../values/value";
import { isBlank, isBlankText, isSpeaker, isThinking } from "../common/blocks";
import { answered, RESULT, text } from "../common/examples";
import { fixWith, removeField } from "../common/fixes";
import { FILLER, removeBlocks } from "../common/message-edits";
import type { Fault, Fix, Rule } from "../rule";

export const blankText: Rule = {
  id: "blank-text",
  level: "error",
  summary: "A text block is empty, or holds only whitespace.",
  why:
    "Leave out a text block that has nothing to say. One often comes from echoing a response that went straight to a " +
    "tool call, or from a template that rendered nothing.\n\nIt is a warning where reports disagree: whitespace beside " +
    "other content in a user turn, empty text inside a tool result, a blank prefill, and a `system` string of " +
    "whitespace. In an assistant turn, whitespace is accepted beside text and calls, and is a warning beside thinking.",
  apiErrors: [
    "text content blocks must be non-empty",
    "text content blocks must contain non-whitespace text",
    "cache_control cannot be set for empty text blocks",
  ],
  example: { bad: answered([RESULT, text("")]), good: answered([RESULT]) },
  request(body, _request, report) {
    const system = get(body, "system");
    if (isBlank(system) && !isEmpty(system))
      report(faultAt(system, system, "warning", () => [removeField(body, "system", "safe")]));
    for (const item of itemsOf(system)) {
      const words = get(item, "text");
      if (isBlank(words)) report(faultAt(words, item, "error", () => removal(item, [remove(item)])));
    }
  },
  blocks: {
    text(block, _request, report) {
      const words = textOf(block);
      const level = isBlank(words) ? levelOf(block, isEmpty(words)) : undefined;
      if (level) report(faultAt(words, block.value, level, () => fixesFor(block)));
    },
  },
};

function isEmpty(words: Value): boolean {
  return words.kind === "string" && words.value === "";
}

function levelOf({ value, parent, message: { turn } }: Block, empty: boolean): Level | undefined {
  // Empty string content is an empty message or result, not an empty block.
  if ((empty && value.kind === "string") || !isSpeaker(turn.role)) return undefined;
  if (empty && isSet(get(value, "cache_control"))) return "error";
  if (parent) return empty ? "warning" : undefined;
  const isAllBlank = turn.blocks.every(isBlankText);
  if (turn.role === "assistant" && !turn.next && isAllBlank) return "warning";
  if (empty || turn.role === "system" || (isAllBlank && isComplete(turn))) return "error";
  return turn.role === "user" || turn.blocks.some(isThinking) ? "warning" : undefined;
}

function faultAt(words: Value, block: Value, level: Level, fixes: () => Fix[]): Fault {
  const message = `This text ${isEmpty(words) ? "is empty" : "holds only whitespace"}. Write something, or leave it out.`;
  return { at: words, message, level, covers: isEmpty(words) ? [block] : [], fixes };
}

function fixesFor(block: Block): Fix[] {
  const { value, message, parent } = block;
  if (parent) return removal(value, [remove(value)]);
  if (message.role !== "user" || message.turn.blocks.length > 1) return removal(value, removeBlocks([block]));
  const [object, key]: [ObjectValue, string] = value.kind === "object" ? [value, "text"] : [message.value, "content"];
  return fixWith(`Fill it with "${FILLER}"`, "unsafe", [set(object, key, FILLER)]);
}

function removal(block: Value, edits: Fix["edits"]): Fix[] {
  if (!isUnset(get(block, "cache_control"))) return fixWith("Remove the text and its cache marker", "unsafe", edits);
  const removesMore = edits.some((edit) => edit.kind === "remove" && edit.entry !== block);
  return removesMore
    ? fixWith("Remove the blank message", "unsafe", edits)
    : fixWith("Remove the blank text", "safe", edits);
}
