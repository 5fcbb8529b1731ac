import type { Block } from "../../request/conversation";
import { isPendingServerCall } from "../../request/pairing";
import { headOf, isThinking } from "../common/blocks";
import { assistant, CALL, chat, DOCS, QUESTION, text } from "../common/examples";
import { fixWith } from "../common/fixes";
import { removeBlocks } from "../common/message-edits";
import type { Rule } from "../rule";

const FALLBACK = { type: "fallback", from: { model: "claude-opus-5-5" }, to: { model: "claude-opus-4-8" } };

export const blockBeforeFallback: Rule = {
  id: "block-before-fallback",
  level: "warning",
  summary: "A turn keeps thinking or unfinished calls from before its fallback.",
  why:
    "When another model took over a turn, send the turn back without the thinking, the client calls and the " +
    "unanswered server calls that stand before its last `fallback` block. Send no results for those calls.",
  source: `${DOCS}/build-with-claude/refusals-and-fallback`,
  example: {
    bad: chat([QUESTION, assistant(CALL, FALLBACK, text("At 06:42.")), QUESTION]),
    good: chat([QUESTION, assistant(FALLBACK, text("At 06:42.")), QUESTION]),
  },
  blocks: {
    fallback(fallback, _request, report) {
      const { blocks } = fallback.message;
      if (blocks.findLast(({ type }) => type === "fallback") !== fallback) return;
      const stale = blocks.slice(0, blocks.indexOf(fallback)).filter(isAbandoned);
      if (!stale[0]) return;
      report({
        at: headOf(stale[0]),
        message: `This "${stale[0].type}" block stands before the turn's fallback. Leave it out when you send the turn back.`,
        covers: stale.map(({ value }) => value),
        fixes: () => fixWith("Remove the abandoned blocks", "unsafe", removeBlocks(stale)),
      });
    },
  },
};

function isAbandoned(block: Block): boolean {
  return isThinking(block) || block.type === "tool_use" || isPendingServerCall(block);
}
