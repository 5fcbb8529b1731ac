import type { Block } from "../../request/conversation";
import { callingTurn, idValueOf, isClientResult } from "../../request/pairing";
import { headOf } from "../common/blocks";
import { assistant, CALL, chat, DOCS, QUESTION, RESULT, SEARCH, text, user, WEB_SEARCH } from "../common/examples";
import { fixWith } from "../common/fixes";
import { blockDraft, removeBlocks } from "../common/message-edits";
import { appendToResult } from "../common/result-edits";
import type { Fix, Rule } from "../rule";
import { isOtherContent, isProgrammatic, isUnfinished } from "./support/answers";

const TOOLS = { tools: [WEB_SEARCH] };

export const contentWhileToolPending: Rule = {
  id: "content-while-tool-pending",
  level: "error",
  summary: "A user turn holds more than results while a server tool or running code waits for them.",
  why:
    "When a turn mixes client calls with a server call that has no result yet, or when code execution made the calls, " +
    "the API goes on with that turn once it has the results. Any other content would end the turn. Send it later, or " +
    "put it inside a result.",
  apiErrors: ["`web_fetch` tool use with id `…` was found without a corresponding `web_fetch_tool_result` block"],
  source: `${DOCS}/agents-and-tools/tool-use/server-tools`,
  example: {
    bad: chat([QUESTION, assistant(SEARCH, CALL), user(RESULT, text("Be brief."))], TOOLS),
    good: chat([QUESTION, assistant(SEARCH, CALL), user(RESULT)], TOOLS),
  },
  turn(turn, _request, report) {
    if (turn.role !== "user" || turn.blocks.length < 2 || !turn.blocks.some(isOtherContent)) return;
    const end = turn.blocks.findLastIndex(isClientResult);
    const result = turn.blocks[end];
    const extras = turn.blocks.slice(end + 1).filter(isOtherContent);
    const pending = callingTurn(turn)?.blocks.find(
      (call) => isUnfinished(call) || (!turn.next && isProgrammatic(call) && call.type === "tool_use"),
    );
    if (!result || !extras[0] || !pending) return;
    const waiting = pending.type === "tool_use" ? "Code execution" : "A server tool";
    report({
      at: headOf(extras[0]),
      message: `${waiting} is still pending, so this turn may hold only results. Send this ${extras[0].type} later.`,
      related: [{ at: idValueOf(pending), message: "The pending call." }],
      fixes: () => foldInto(result, extras),
    });
  },
};

function foldInto(result: Block, extras: Block[]): Fix[] {
  const addition = extras.every(({ type }) => type === "text")
    ? appendToResult(result, extras.map(blockDraft))
    : undefined;
  const removal = removeBlocks(extras);
  return [
    ...fixWith("Move the text into the last result, as tool output", "unsafe", addition && [...addition, ...removal]),
    ...fixWith("Remove everything after the results", "manual", removal),
  ];
}
