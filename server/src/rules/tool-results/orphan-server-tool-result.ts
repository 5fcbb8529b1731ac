import type { Block, Turn } from "../../request/conversation";
import { idValueOf, isServerCall, isServerResult } from "../../request/pairing";
import { get } from "../../values/access";
import { replace } from "../../values/edit";
import { toJson } from "../../values/json";
import { assistant, chat, QUESTION, SEARCH, SEARCH_RESULT } from "../common/examples";
import { fixWith, textBlock } from "../common/fixes";
import { removeBlocks } from "../common/message-edits";
import { setField } from "../common/result-edits";
import type { Fix, Rule } from "../rule";
import { quote } from "../wording";
import { mayHideCalls } from "./support/answers";

export const orphanServerToolResult: Rule = {
  id: "orphan-server-tool-result",
  level: "error",
  summary: "A server tool's result has no call before it.",
  why: "Keep the `server_tool_use` or `mcp_tool_use` block with its result, in the order in which the API returned them.",
  apiErrors: ["must have a corresponding `server_tool_use` block before it"],
  example: {
    bad: chat([QUESTION, assistant(SEARCH_RESULT), QUESTION]),
    good: chat([QUESTION, assistant(SEARCH, SEARCH_RESULT), QUESTION]),
  },
  subject({ conversation }, report) {
    // A pending call may stand any number of turns back, so the check ends where calls may be hidden.
    for (const turn of conversation.turns) {
      if (mayHideCalls(turn)) return;
      if (turn.role !== "assistant" || !turn.blocks.some(isServerResult)) continue;
      const seen = new Set<Block>();
      for (const block of turn.blocks) {
        seen.add(block);
        if (!isServerResult(block) || block.id === undefined || followsCall(block, turn, seen)) continue;
        report({
          at: idValueOf(block),
          message: `No server call with the id ${quote(block.id)} comes before this "${block.type}". Keep the call with its result.`,
          fixes: () => fixesFor(block, turn),
        });
      }
    }
  },
};

function followsCall({ call }: Block, turn: Turn, seen: Set<Block>): boolean {
  return call !== undefined && isServerCall(call) && (call.message.turn.index < turn.index || seen.has(call));
}

function fixesFor(result: Block, { blocks }: Turn): Fix[] {
  const open = blocks
    .slice(0, blocks.indexOf(result))
    .findLast((block) => isServerCall(block) && block.results.length === 0);
  if (open?.id)
    return fixWith(`Change the id to ${quote(open.id)}`, "unsafe", setField(result, "tool_use_id", open.id));
  const content = toJson(get(result.value, "content"));
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return [
    ...fixWith("Turn the result into text", "unsafe", text ? [replace(result.value, textBlock(text))] : []),
    ...fixWith("Remove the result", "manual", removeBlocks([result])),
  ];
}
