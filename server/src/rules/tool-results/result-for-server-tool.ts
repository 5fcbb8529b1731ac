import { idValueOf } from "../../request/pairing";
import { assistant, chat, DOCS, QUESTION, RESULT, SEARCH, SEARCH_RESULT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { removeBlocks } from "../common/message-edits";
import { unwrapFixes } from "../common/result-edits";
import type { Rule } from "../rule";
import { quote } from "../wording";
import { answersServerCall } from "./support/answers";

export const resultForServerTool: Rule = {
  id: "result-for-server-tool",
  level: "error",
  summary: "A `tool_result` answers a call that the API runs itself.",
  why: "Answer only `tool_use` blocks. The results of `server_tool_use` and `mcp_tool_use` blocks come from the API.",
  apiErrors: ["unexpected `tool_use_id` found in `tool_result` blocks"],
  source: `${DOCS}/agents-and-tools/tool-use/tool-search-tool`,
  example: {
    bad: chat([QUESTION, assistant(SEARCH, SEARCH_RESULT), user({ ...RESULT, tool_use_id: "srvtoolu_01" })]),
    good: chat([QUESTION, assistant(SEARCH, SEARCH_RESULT), QUESTION]),
  },
  blocks: {
    tool_result(result, _request, report) {
      if (result.message.role !== "user" || !answersServerCall(result)) return;
      report({
        at: idValueOf(result),
        message: `${quote(result.id ?? "")} is a server tool's call, which the API answers itself. Answer only "tool_use" blocks.`,
        // By its prefix alone, the id may also be that of a server call that was rewritten as a client call.
        level: result.call ? "error" : "warning",
        fixes: () => [...unwrapFixes(result), ...fixWith("Remove the result", "manual", removeBlocks([result]))],
      });
    },
  },
};
