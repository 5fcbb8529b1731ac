import type { Message, Turn } from "../../request/conversation";
import { unansweredCalls } from "../../request/pairing";
import { get, isUnset } from "../../values/access";
import { remove, set } from "../../values/edit";
import { isEmptyMessage, isOpaqueTurn } from "../common/blocks";
import { chat, QUESTION } from "../common/examples";
import { fixWith } from "../common/fixes";
import { FILLER } from "../common/message-edits";
import { interruptedResult } from "../common/result-edits";
import type { Fault, Fix, Rule } from "../rule";

export const emptyMessage: Rule = {
  id: "empty-message",
  level: "error",
  summary: "A turn has no content.",
  why:
    "Neighbouring messages of one role count as one turn, and a user turn must hold something. So must a system " +
    "message, unless it sets `output_config`.\n\nIt is a warning beside messages that cannot be seen, which may fill " +
    "the turn, and for an assistant turn in the middle of a conversation, which has been both refused and accepted.",
  apiErrors: [
    "user messages must have non-empty content",
    "all messages must have non-empty content except for the optional final assistant message",
    "system content must contain at least one block",
  ],
  example: { bad: chat([{ role: "user", content: "" }]), good: chat([QUESTION]) },
  turn(turn, { body }, report) {
    const first = turn.messages[0];
    if (turn.role === "system") {
      for (const message of turn.messages)
        if (isEmptyMessage(message) && !hasSettings(message)) report(faultAt(message, "error"));
      return;
    }
    if (!first || !turn.messages.every(isEmptyMessage)) return;
    const mayBeFilled = isOpaqueTurn(turn.previous) || isOpaqueTurn(turn.next);
    if (mayBeFilled && !body) return;
    if (turn.role === "user") report(faultAt(first, mayBeFilled ? "warning" : "error"));
    else if (turn.role === "assistant" && turn.next && !isOpaqueTurn(turn.next)) report(faultAt(first, "warning"));
  },
};

function hasSettings({ value }: Message): boolean {
  const config = get(value, "output_config");
  return !isUnset(config) && (config.kind !== "object" || config.open || config.properties.length > 0);
}

function faultAt(message: Message, level: "error" | "warning"): Fault {
  return {
    at: message.content.kind === "absent" ? message.value : message.content,
    message: `This ${message.role} message is empty. Give it content, or leave it out.`,
    level,
    fixes: () =>
      message.role === "user"
        ? fill(message, message.turn)
        : fixWith("Remove the empty message", "unsafe", [remove(message.value)]),
  };
}

function fill({ value }: Message, turn: Turn): Fix[] {
  const results = unansweredCalls(turn).map(interruptedResult);
  if (results.length > 0) return fixWith("Fill it with error results", "unsafe", [set(value, "content", results)]);
  return fixWith(`Fill it with "${FILLER}"`, "unsafe", [set(value, "content", FILLER)]);
}
