import type { Block, Turn } from "../../request/conversation";
import type { Request } from "../../request/request";
import { headOf, isOpaqueTurn, isThinking } from "../common/blocks";
import { assistant, chat, QUESTION, THOUGHT, text } from "../common/examples";
import { fixWith } from "../common/fixes";
import { moveAhead, removeBlocks } from "../common/message-edits";
import { resumesTurn } from "../common/prefill";
import { thinkingTypeOf } from "../common/settings";
import type { Fix, Rule } from "../rule";
import { isUnsigned } from "./support/seals";

export const misplacedThinking: Rule = {
  id: "misplaced-thinking",
  level: "warning",
  summary: "An assistant turn ends with a thinking block, or has text or a call ahead of its first one.",
  why:
    "A turn that was cut off while the model thought ends with a thinking block, and is likely to be refused when it " +
    'is sent back. With `thinking.type: "enabled"`, a turn that holds thinking should also begin with it, as the ' +
    "API returned it.",
  apiErrors: [
    "The final block in an assistant message cannot be `thinking`.",
    "If an assistant message contains any thinking blocks, the first block must be `thinking` or `redacted_thinking`.",
  ],
  example: {
    bad: chat([QUESTION, assistant(text("At 06:42."), THOUGHT), QUESTION]),
    good: chat([QUESTION, assistant(THOUGHT, text("At 06:42.")), QUESTION]),
  },
  turn(turn, request, report) {
    const thought = turn.role === "assistant" ? turn.blocks.find(isThinking) : undefined;
    if (!thought || turn.blocks.some(isUnsigned)) return;
    const last = turn.blocks.at(-1);
    const isLast = last !== undefined && isThinking(last) && isOver(turn, request);
    const mustLead = thinkingTypeOf(request.root) === "enabled" || (isLast && last === thought);
    if (mustLead && comesLate(thought))
      report({
        at: headOf(thought),
        message: "This thinking block comes after other content. Keep the order in which the API returned the turn.",
        fixes: () => moveToFront(thought),
      });
    else if (isLast)
      report({
        at: headOf(last),
        message: "An assistant turn cannot end with a thinking block. Leave it out, or keep what followed it.",
        fixes: () => fixWith("Remove the thinking block", "unsafe", removeBlocks([last])),
      });
  },
};

function isOver({ next }: Turn, request: Request): boolean {
  return next ? !isOpaqueTurn(next) : !resumesTurn(request);
}

/** The model does think again after a server tool's result or a fallback, so only text and client calls count. */
function comesLate(thought: Block): boolean {
  const { blocks } = thought.message;
  const ahead = blocks.slice(0, blocks.indexOf(thought));
  return ahead.length > 0 && ahead.every(({ type }) => type === "text" || type === "tool_use");
}

function moveToFront(thought: Block): Fix[] {
  const [opening] = thought.message.blocks;
  return fixWith("Move the thinking block to the front", "unsafe", opening && moveAhead([thought], opening));
}
