import type { Turn } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, isUnset } from "../../values/access";
import { remove } from "../../values/edit";
import type { ObjectValue } from "../../values/value";
import type { Rule } from "../rule";
import { removeField } from "./edits";
import { DOCS } from "./examples";
import { citedDocuments, outputFormatOf } from "./features";

const FORMAT = { type: "json_schema", schema: { type: "array", items: { type: "string" } } };
const QUESTION = { role: "user", content: "List three fjords." };
const REQUEST = { model: "claude-haiku-4-5", max_tokens: 1024, output_config: { format: FORMAT } };

export const outputFormatConflict: Rule = {
  id: "output-format-conflict",
  level: "error",
  summary: "An output format is combined with citations or a prefill.",
  why: `A format dictates the whole answer. Citations would split it into blocks, and a prefill would write its start.`,
  source: `${DOCS}/build-with-claude/structured-outputs`,
  example: {
    bad: { ...REQUEST, messages: [QUESTION, { role: "assistant", content: "[" }] },
    good: { ...REQUEST, messages: [QUESTION] },
  },
  request(body, request, report) {
    const format = outputFormatOf(body);
    if (!format) return;
    const related = [{ at: format, message: "The output format." }];
    for (const document of citedDocuments(request))
      report({
        at: get(document, "citations"),
        message: "Citations cannot be combined with an output format. Remove one of them.",
        related,
        fixes: () => [removeField(document, "citations", "unsafe", "so that the answer cites nothing")],
      });
    const prefill = prefillOf(body, request)?.messages ?? [];
    if (!prefill[0]) return;
    report({
      at: prefill[0].value,
      message:
        "A prefill cannot be combined with an output format. End with a user message; the format shapes the answer.",
      related,
      fixes: () => [
        { title: "Delete the prefill", safety: "manual", edits: prefill.map(({ value }) => remove(value)) },
      ],
    });
  },
};

/** A model that takes no prefill at all has a rule of its own. */
function prefillOf(body: ObjectValue, { conversation, target }: Request): Turn | undefined {
  const last = conversation.turns.at(-1);
  if (last?.role !== "assistant" || target.model?.prefill === false || target.endpoint === "count_tokens")
    return undefined;
  const resumes = !isUnset(get(body, "resumption")) || !isUnset(get(body, "compaction"));
  return !resumes && last.blocks.length > 0 && last.blocks.every(({ type }) => type === "text") ? last : undefined;
}
