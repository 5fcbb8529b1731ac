import { findToolType, toolTypes } from "../../catalog/tool-types";
import type { Block } from "../../request/conversation";
import { callingTurn } from "../../request/pairing";
import type { Tool } from "../../request/tools";
import { get, isUnset } from "../../values/access";
import { assistant, chat, DOCS, QUESTION, SEARCH, WEB_SEARCH } from "../common/examples";
import { fixWith } from "../common/fixes";
import { addTools, showsAllTools } from "../common/tools";
import type { Rule } from "../rule";
import { quote } from "../wording";
import { isOtherContent, isUnfinished } from "./support/answers";

export const undeclaredPendingTool: Rule = {
  id: "undeclared-pending-tool",
  level: "error",
  summary: "A server call is still pending, and its tool is no longer declared.",
  why: "The API runs the pending call at the start of this request. Send the same `tools` as in the request that made it.",
  apiErrors: ["but no `web_fetch` tool was provided"],
  source: `${DOCS}/agents-and-tools/tool-use/troubleshooting-tool-use`,
  example: {
    bad: chat([QUESTION, assistant(SEARCH)]),
    good: chat([QUESTION, assistant(SEARCH)], { tools: [WEB_SEARCH] }),
  },
  request(body, request, report) {
    const last = request.conversation.turns.at(-1);
    const turn = last?.role === "user" && !last.blocks.some(isOtherContent) ? callingTurn(last) : last;
    if (!turn?.blocks.some(isWaitingForServer) || !showsAllTools(request) || request.target.endpoint === "count_tokens")
      return;
    for (const call of turn.blocks.filter(isWaitingForServer)) {
      const name = get(call.value, "name");
      if (name.kind !== "string") continue;
      const toolName = name.value.endsWith("code_execution") ? "code_execution" : name.value;
      if (request.tools.some((tool) => mayRun(tool, toolName))) continue;
      // The oldest version that needs no beta suits the most models.
      const type = toolTypes().findLast((each) => each.name === toolName && !each.betas?.length)?.type;
      report({
        at: name,
        message: `This call is still pending, but "tools" has no ${quote(toolName)} server tool to run it. Declare it again.`,
        fixes: () => (type ? fixWith(`Declare ${type}`, "unsafe", addTools(body, [{ type, name: toolName }])) : []),
      });
    }
  },
};

function isWaitingForServer(block: Block): boolean {
  return block.type === "server_tool_use" && block.results.length === 0 && isUnfinished(block);
}

/** The newer web tools bring their own code execution, and so does a tool that may be called from code. */
function mayRun({ type, value }: Tool, name: string): boolean {
  const toolType = findToolType(type);
  if (name === "code_execution" && (toolType?.runsCode || !isUnset(get(value, "allowed_callers")))) return true;
  return toolType ? toolType.name === name : type !== "custom";
}
