import { textOf } from "../../request/conversation";
import { replace } from "../../values/edit";
import { isBlank } from "../common/blocks";
import { chat, QUESTION } from "../common/examples";
import { fixWith } from "../common/fixes";
import { mayBeCounted, prefillObstacle, prefillOf } from "../common/prefill";
import type { Rule } from "../rule";

const MODEL = { model: "claude-haiku-4-5" };

export const prefillTrailingWhitespace: Rule = {
  id: "prefill-trailing-whitespace",
  level: "error",
  summary: "A prefill ends with a space or a line break.",
  why:
    "The model goes on from the last character of a prefill, and writes the space or line break itself. It is a " +
    "warning when the body may be meant for token counting.",
  apiErrors: ["final assistant content cannot end with trailing whitespace"],
  example: {
    bad: chat([QUESTION, { role: "assistant", content: "High tide is at " }], MODEL),
    good: chat([QUESTION, { role: "assistant", content: "High tide is at" }], MODEL),
  },
  request(_body, request, report) {
    const last = prefillOf(request)?.blocks.at(-1);
    const words = last && textOf(last);
    if (words?.kind !== "string" || !/[ \t\r\n]/.test(words.value.slice(-1)) || isBlank(words)) return;
    if (prefillObstacle(request)?.level === "error") return;
    report({
      at: words,
      message: "The final assistant text ends in whitespace. Trim it; the model writes the space itself.",
      level: mayBeCounted(request) ? "warning" : "error",
      fixes: () => fixWith("Trim the end of the prefill", "safe", [replace(words, words.value.trimEnd())]),
    });
  },
};
