import { type Block, type Turn, textOf } from "../../request/conversation";
import { callingTurn, isClientResult } from "../../request/pairing";
import type { Request } from "../../request/request";
import { propertyOf } from "../../values/access";
import { type Edit, move } from "../../values/edit";
import { headOf, isBlankText, isOpaque, isOpaqueTurn } from "../common/blocks";
import { answered, DOCS, RESULT, text } from "../common/examples";
import { fixWith } from "../common/fixes";
import { moveAhead } from "../common/message-edits";
import { hasWaitTool } from "../common/tools";
import type { Rule } from "../rule";
import { isInPlace, isOtherContent, mayHideCalls } from "./support/answers";

const NOTE = text("Answer in local time.");

export const contentBeforeToolResult: Rule = {
  id: "content-before-tool-result",
  level: "error",
  summary: "Text or other content comes before a `tool_result` in a user turn.",
  why:
    "The results come first, and anything else after the last of them. Neighbouring user messages count as one turn, " +
    "so a text message ahead of the message with the results is the same mistake. The API reports it as a missing result.",
  apiErrors: ["`tool_use` ids were found without `tool_result` blocks immediately after"],
  source: `${DOCS}/agents-and-tools/tool-use/handle-tool-calls`,
  example: { bad: answered([NOTE, RESULT]), good: answered([RESULT, NOTE]) },
  anyMaker: true,
  turn(turn, request, report) {
    const start = turn.role === "user" && turn.blocks.length > 1 ? turn.blocks.findIndex(isInTheWay) : -1;
    const intruder = turn.blocks[start];
    if (start < 0 || !intruder) return;
    const results = turn.blocks.slice(start).filter(isClientResult);
    const due = results.find((result) => isDue(result, turn, request));
    if (!due) return;
    report({
      at: headOf(intruder),
      message: `This ${intruder.type} comes before a "tool_result". Put all results first in the turn.`,
      related: [{ at: headOf(due), message: "This result has to come first." }],
      covers: isBlankText(intruder) ? [textOf(intruder)] : [],
      fixes: () => fixWith("Move the results to the front", "safe", reorder(results, intruder)),
    });
  },
};

/** Whitespace takes up a place like any other text. Empty text has a rule of its own, whose fix removes it. */
function isInTheWay(block: Block): boolean {
  if (block.type !== "text") return isOtherContent(block);
  const words = textOf(block);
  return words.kind !== "string" || words.value !== "";
}

/** It is, or must be, a first result: where a later result of an async call may stand is not known. */
function isDue(result: Block, turn: Turn, request: Request): boolean {
  if (result.call) return isInPlace(result);
  if (hasWaitTool(request) || propertyOf(result.value, "status")) return false;
  const calling = callingTurn(turn);
  if (!calling) return isOpaqueTurn(turn.previous);
  return result.id === undefined || mayHideCalls(calling) || isOpaqueTurn(calling.previous);
}

/** A result that stands for a spread of many cannot be moved, so there the other content moves instead. */
function reorder(results: Block[], intruder: Block): Edit[] {
  const { content, blocks } = intruder.message;
  const isAlone = results.every(({ message }) => message === intruder.message);
  if (content.kind !== "array" || !isAlone || !blocks.some(isOpaque)) return moveAhead(results, intruder);
  return blocks.filter(isInTheWay).map(({ value }) => move(value, content));
}
