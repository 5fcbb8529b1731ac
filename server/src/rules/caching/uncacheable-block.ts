import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { stringAt } from "../../values/access";
import { isThinking } from "../common/blocks";
import { assistant, CALL, chat, QUESTION, RESULT, THOUGHT, user } from "../common/examples";
import type { Report, Rule } from "../rule";
import { SOURCE } from "./support/examples";
import { copyMarker, dropMarker, markerOn } from "./support/markers";

const cache_control = { type: "ephemeral" };

export const uncacheableBlock: Rule = {
  id: "uncacheable-block",
  level: "error",
  summary: "A cache marker is on a thinking block, or in a system message that clears itself.",
  why: `Code that marks "the last block" meets these sooner or later. Thinking blocks are cached along with what follows
them, but take no marker. A system message with \`clear_at: "next_user_message"\` drops out of the prompt, so it cannot
end a cached prefix. Empty text takes no marker either; \`blank-text\` reports that.`,
  apiErrors: ["thinking.cache_control: Extra inputs are not permitted"],
  source: SOURCE,
  example: {
    bad: chat([QUESTION, assistant({ ...THOUGHT, cache_control }, CALL), user(RESULT)]),
    good: chat([QUESTION, assistant(THOUGHT, { ...CALL, cache_control }), user(RESULT)]),
  },
  message({ role, value, blocks }, _request, report) {
    if (role !== "system" || stringAt(value, "clear_at") !== "next_user_message") return;
    for (const marker of blocks.flatMap((block) => markerOn(block.value) ?? []))
      report({
        at: marker.property,
        message: "A system message that clears itself cannot be cached. Mark the turn before it.",
        fixes: () => [{ title: "Remove the marker", safety: "unsafe", edits: [dropMarker(marker)] }],
      });
  },
  blocks: { thinking: checkThinking, redacted_thinking: checkThinking },
};

function checkThinking({ value, type, message }: Block, _request: Request, report: Report): void {
  const marker = markerOn(value);
  if (!marker) return;
  report({
    at: marker.property,
    message: `A "${type}" block takes no "cache_control". Mark the text or the call that follows it.`,
    fixes: () => {
      const copy = copyMarker(marker, message.blocks.findLast((block) => !isThinking(block))?.value);
      const title = copy.length > 0 ? "Move the marker to the last block" : "Remove the marker";
      return [{ title, safety: "unsafe", edits: [...copy, dropMarker(marker)] }];
    },
  });
}
