import { isComplete, type Turn } from "../../request/conversation";
import { callingTurn, isClientResult } from "../../request/pairing";
import { get } from "../../values/access";
import { isThinking } from "../common/blocks";
import { answered, assistant, CALL, chat, DOCS, QUESTION, RESULT, THOUGHT, user } from "../common/examples";
import { thinkingTypeOf } from "../common/settings";
import type { Rule } from "../rule";

const MANUAL = { model: "claude-haiku-4-5", thinking: { type: "enabled", budget_tokens: 2048 } };

export const droppedThinking: Rule = {
  id: "dropped-thinking",
  level: "hint",
  summary: "With manual thinking on, the turn that called the tools has lost its thinking block.",
  why:
    "The API then switches thinking off for the rest of the turn. Append the response's whole `content` to the " +
    "history, not only its calls.",
  source: `${DOCS}/build-with-claude/thinking`,
  example: { bad: answered([RESULT], MANUAL), good: chat([QUESTION, assistant(THOUGHT, CALL), user(RESULT)], MANUAL) },
  request(body, { conversation }, report) {
    if (thinkingTypeOf(body) !== "enabled") return;
    // Only the first step of a tool loop has to think.
    let opening: Turn | undefined;
    let turn = conversation.turns.at(-1);
    while (turn?.blocks.some(isClientResult)) {
      opening = callingTurn(turn);
      turn = opening?.previous;
    }
    const message = opening?.messages[0];
    if (!opening || !message || !isComplete(opening) || opening.blocks.some(isThinking)) return;
    report({
      at: get(message.value, "role"),
      message:
        "This turn has no thinking block, so the API switches thinking off. Send the response's whole content back.",
    });
  },
};
