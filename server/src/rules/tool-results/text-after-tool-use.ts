import type { Block } from "../../request/conversation";
import { assistant, CALL, chat, QUESTION, RESULT, text, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { headOf, isBlankText } from "../messages/blocks";
import { moveAhead } from "../messages/edits";
import type { Rule } from "../rule";

const REMARK = text("I will look it up.");

export const textAfterToolUse: Rule = {
  id: "text-after-tool-use",
  level: "warning",
  summary: "An assistant turn goes on with text after its last call.",
  why:
    "The model ends its turn with its calls. Text behind them, which usually comes from rebuilding the turn in " +
    "another order, has been reported to make the API miss the results that follow.",
  apiErrors: ["`tool_use` ids were found without `tool_result` blocks immediately after"],
  example: {
    bad: chat([QUESTION, assistant(CALL, REMARK), user(RESULT)]),
    good: chat([QUESTION, assistant(REMARK, CALL), user(RESULT)]),
  },
  turn({ role, blocks, next }, _request, report) {
    if (role !== "assistant" || blocks.at(-1)?.type !== "text") return;
    const end = blocks.findLastIndex(isClientCall);
    // Without its result in the next turn, the call has a finding of its own.
    if (end < 0 || !next || blocks[end]?.results[0]?.message.turn !== next) return;
    const trailing = blocks.slice(end + 1);
    const first = trailing.find((block) => !isBlankText(block));
    const call = blocks.find(isClientCall);
    if (!first || !call || trailing.some(({ type }) => type !== "text")) return;
    report({
      at: headOf(first),
      message: 'This text stands between a "tool_use" and its result. Put it ahead of the calls.',
      fixes: () => fixWith("Move the text ahead of the calls", "unsafe", moveAhead(trailing, call)),
    });
  },
};

function isClientCall({ type }: Block): boolean {
  return type === "tool_use";
}
