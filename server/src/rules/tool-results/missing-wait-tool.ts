import type { Block } from "../../request/conversation";
import { get, stringAt } from "../../values/access";
import { answered, DOCS, RESULT, TIDES_TOOL } from "../common/examples";
import { fixWith } from "../common/fixes";
import { addTools, hasWaitTool, showsAllTools } from "../common/tools";
import type { Rule } from "../rule";

const WAIT_TOOL = { type: "wait_20261101", name: "wait" };
const RUNNING = { ...RESULT, status: "running" };

export const missingWaitTool: Rule = {
  id: "missing-wait-tool",
  level: "error",
  summary: "The conversation has an async call, but the wait tool is not declared.",
  why: "Declare the wait tool from the first request on, and keep it after the last async call has ended.",
  apiErrors: ["a request with a running or late result needs an entry for the wait tool"],
  source: `${DOCS}/agents-and-tools/tool-use/async-tool-errors`,
  example: {
    bad: answered([RUNNING], { tools: [TIDES_TOOL] }),
    good: answered([RUNNING], { tools: [TIDES_TOOL, WAIT_TOOL] }),
  },
  request(body, request, report) {
    if (hasWaitTool(request) || !showsAllTools(request)) return;
    for (const { blocks } of request.conversation.turns) {
      const running = blocks.find(isRunning);
      if (!running) continue;
      report({
        at: get(running.value, "status"),
        message: `A running result needs the wait tool. Add ${WAIT_TOOL.type} to "tools".`,
        fixes: () => fixWith("Declare the wait tool", "unsafe", addTools(body, [WAIT_TOOL])),
      });
      return;
    }
  },
};

function isRunning({ type, value }: Block): boolean {
  return type === "tool_result" && stringAt(value, "status") === "running";
}
