import { isClientResult } from "../../request/pairing";
import { get } from "../../values/access";
import { keep } from "../../values/edit";
import { assistant, CALL, chat, DOCS, QUESTION, RESULT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { insertAfter, removeBlocks } from "../common/message-edits";
import type { Rule } from "../rule";

const CALLS = assistant(CALL, { ...CALL, id: "toolu_02" });
const SECOND_RESULT = { ...RESULT, tool_use_id: "toolu_02" };

export const splitToolResults: Rule = {
  id: "split-tool-results",
  level: "hint",
  summary: "The results of parallel calls are spread over several user messages.",
  why: "The API accepts this, but it teaches the model to avoid parallel calls. Send all results in one message.",
  source: `${DOCS}/agents-and-tools/tool-use/troubleshooting-tool-use`,
  example: {
    bad: chat([QUESTION, CALLS, user(RESULT), user(SECOND_RESULT)]),
    good: chat([QUESTION, CALLS, user(RESULT, SECOND_RESULT)]),
  },
  turn({ role, messages, blocks }, _request, report) {
    if (role !== "user" || messages.length < 2) return;
    const results = blocks.filter(isClientResult);
    const last = results.findLast(({ message }) => message === results[0]?.message);
    const apart = results.filter(({ message }) => message !== last?.message);
    if (!last || !apart[0]) return;
    report({
      at: get(apart[0].message.value, "role"),
      message:
        "These results continue the message before. Send all in one message, or the model learns to avoid parallel calls.",
      fixes() {
        const insertion = insertAfter(
          last.message.content,
          last.value,
          apart.map(({ value }) => keep(value)),
        );
        return fixWith(
          "Gather the results in one message",
          "safe",
          insertion && [...insertion, ...removeBlocks(apart)],
        );
      },
    });
  },
};
