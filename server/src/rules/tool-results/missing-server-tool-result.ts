import type { Block, Turn } from "../../request/conversation";
import { idValueOf, isClientResult, isServerResult } from "../../request/pairing";
import type { Request } from "../../request/request";
import { stringAt } from "../../values/access";
import { keep } from "../../values/edit";
import { assistant, chat, DOCS, QUESTION, SEARCH, SEARCH_RESULT } from "../common/examples";
import { fixWith } from "../common/fixes";
import { insertAfter, removeBlocks } from "../common/message-edits";
import type { Fix, Report, Rule } from "../rule";
import { quote } from "../wording";
import { isOtherContent, isUnfinished, mayHideServerResult } from "./support/answers";

export const missingServerToolResult: Rule = {
  id: "missing-server-tool-result",
  level: "error",
  summary: "The conversation moves on although a server tool's call has no result.",
  why:
    "The API runs server and MCP tools itself, and puts each result in an assistant turn. Keep those result blocks in " +
    "the history. After `pause_turn`, send the turn back with no new user message. If the user does interrupt, drop " +
    "the unfinished call.",
  apiErrors: ["`web_search` tool use with id `…` was found without a corresponding `web_search_tool_result` block"],
  source: `${DOCS}/agents-and-tools/tool-use/server-tools`,
  example: {
    bad: chat([QUESTION, assistant(SEARCH), QUESTION]),
    good: chat([QUESTION, assistant(SEARCH, SEARCH_RESULT), QUESTION]),
  },
  blocks: { server_tool_use: check, mcp_tool_use: check },
};

function check(call: Block, _request: Request, report: Report): void {
  const interruption = isUnfinished(call) && interruptionOf(call);
  if (!interruption) return;
  const name = stringAt(call.value, "name");
  report({
    at: idValueOf(call),
    message: `This ${name === undefined ? "server" : quote(name)} call has no result when the user speaks again. Keep its result block, or drop the call.`,
    fixes: () => fixesFor(call),
  });
}

/** The user turn that ends the wait. Content beside the results that the call waits for is another rule's. */
function interruptionOf(call: Block): Turn | undefined {
  const end = call.results.find(isServerResult)?.message.turn;
  const start = call.message.turn;
  for (let turn = start.next; turn && turn !== end && !mayHideServerResult(turn); turn = turn.next) {
    if (turn.role !== "user" || !turn.blocks.some(isOtherContent)) continue;
    const isAnswer = turn === start.next && turn.blocks.some(isClientResult);
    return isAnswer || (end && end.index < start.index) ? undefined : turn;
  }
  return undefined;
}

function fixesFor(call: Block): Fix[] {
  const late = call.results.find(isServerResult);
  if (!late) return fixWith("Remove the unfinished call", "unsafe", removeBlocks([call]));
  const insertion = insertAfter(call.message.content, call.value, [keep(late.value)]);
  return fixWith("Move its result up", "unsafe", insertion && [...insertion, ...removeBlocks([late])]);
}
