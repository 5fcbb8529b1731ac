import type { Block } from "../../request/conversation";
import { isClientCall, isPendingServerCall, isServerCall, isServerResult } from "../../request/pairing";
import { headOf, isBlankText } from "../common/blocks";
import { assistant, CALL, chat, QUESTION, RESULT, text, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { moveAhead } from "../common/message-edits";
import type { Rule } from "../rule";

const REMARK = text("I will look it up.");

export const contentAfterToolUse: Rule = {
  id: "content-after-tool-use",
  level: "warning",
  summary: "An assistant turn goes on after its last call, with text or a server tool's result.",
  why:
    "The model ends its turn with its calls. Content behind them, which usually comes from rebuilding the turn in " +
    "another order, has been reported to make the API miss the results that follow.",
  apiErrors: ["`tool_use` ids were found without `tool_result` blocks immediately after"],
  example: {
    bad: chat([QUESTION, assistant(CALL, REMARK), user(RESULT)]),
    good: chat([QUESTION, assistant(REMARK, CALL), user(RESULT)]),
  },
  turn({ role, blocks, next }, _request, report) {
    const last = blocks.at(-1);
    if (role !== "assistant" || !last || !isFinished(last)) return;
    const end = blocks.findLastIndex(isClientCall);
    // Without its result in the next turn, the call has a finding of its own.
    if (end < 0 || !next || blocks[end]?.results[0]?.message.turn !== next) return;
    const trailing = blocks.slice(end + 1);
    const first = trailing.find((block) => !isBlankText(block));
    const call = blocks.find(isClientCall);
    if (!first || !call || !trailing.every(isFinished)) return;
    report({
      at: headOf(first),
      message: `This "${first.type}" block stands between a "tool_use" and its result. Put it ahead of the calls.`,
      fixes: () => fixWith("Move it ahead of the calls", "unsafe", moveAhead(trailing, call)),
    });
  },
};

/** A server call that still waits may well stand last. */
function isFinished(block: Block): boolean {
  return block.type === "text" || isServerResult(block) || (isServerCall(block) && !isPendingServerCall(block));
}
