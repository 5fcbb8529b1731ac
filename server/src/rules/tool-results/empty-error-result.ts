import { flagAt, get } from "../../values/access";
import { headOf, isBlankText } from "../common/blocks";
import { answered, RESULT } from "../common/examples";
import { fixWith } from "../common/fixes";
import { setField } from "../common/result-edits";
import type { Rule } from "../rule";
import { isFailure } from "./support/answers";

export const emptyErrorResult: Rule = {
  id: "empty-error-result",
  level: "error",
  summary: "An error result has no content.",
  why:
    "A result may be empty, unless it reports a failure. Say what went wrong, so that the model can try something " +
    'else.\n\nIt is a warning for `status: "failed"` and for content that is only whitespace, where no refusal is on record.',
  apiErrors: ["content cannot be empty if `is_error` is true"],
  example: {
    bad: answered([{ ...RESULT, content: "", is_error: true }]),
    good: answered([{ ...RESULT, content: "No harbour is called Bergen.", is_error: true }]),
  },
  blocks: {
    tool_result(result, _request, report) {
      if (!isFailure(result) || !result.children.every(isBlankText)) return;
      const content = get(result.value, "content");
      const isWhitespace = content.kind === "string" && content.value !== "";
      const isFlagged = flagAt(result.value, "is_error") === true;
      report({
        at: content.kind === "absent" ? headOf(result) : content,
        message: "An error result cannot be empty. Say what went wrong.",
        level: isFlagged && !isWhitespace ? "error" : "warning",
        covers: result.children.map(({ value }) => value),
        fixes: () =>
          fixWith("Add an error text", "unsafe", setField(result, "content", "The tool failed and gave no output.")),
      });
    },
  },
};
