import { get, isSet, propertiesOf, propertyOf, stringAt } from "../../values/access";
import { unset } from "../../values/edit";
import { roleOfBlock } from "../common/blocks";
import { chat, DOCS, QUESTION } from "../common/examples";
import { fixWith } from "../common/fixes";
import type { Rule } from "../rule";

const REMINDER = { role: "system", content: "Be brief.", clear_at: "next_user_message" };

export const misplacedClearAt: Rule = {
  id: "misplaced-clear-at",
  level: "error",
  summary: "A system message that clears itself holds more than text.",
  why: "Tool changes and `output_config` last beyond the next user message. Put them in a system message of their own.",
  source: `${DOCS}/build-with-claude/mid-conversation-system-messages`,
  example: {
    bad: chat([QUESTION, { ...REMINDER, output_config: { effort: "low" } }]),
    good: chat([QUESTION, REMINDER, { role: "system", output_config: { effort: "low" } }]),
  },
  message({ role, value, blocks }, _request, report) {
    const clearAt =
      role === "system" && stringAt(value, "clear_at") === "next_user_message" && propertyOf(value, "clear_at");
    if (!clearAt) return;
    const change = blocks.find((block) => roleOfBlock(block) === "system");
    const lasting =
      change?.type ?? (propertiesOf(get(value, "output_config")).some((each) => isSet(each.value)) && "output_config");
    if (!lasting) return;
    report({
      at: clearAt,
      message: `A message that is cleared at the next user message cannot hold "${lasting}". Use two system messages.`,
      fixes: () => fixWith('Remove "clear_at", so that the message stays', "unsafe", [unset(value, "clear_at")]),
    });
  },
};
