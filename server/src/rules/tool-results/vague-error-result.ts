import { textOf } from "../../request/conversation";
import { answered, DOCS, RESULT } from "../common/examples";
import type { Rule } from "../rule";
import { quote } from "../wording";
import { isFailure } from "./support/answers";

/** The words of an error text that say no more than `is_error` does. */
const FILLER_WORDS =
  /\b(an?|the|tool|call|execution|request|operation|unknown|unexpected|internal|error|exception|fail(ed|ure)?|occurred|something|went|wrong|oops)\b/gi;
const LONGEST_VAGUE_TEXT = 60;

export const vagueErrorResult: Rule = {
  id: "vague-error-result",
  level: "hint",
  summary: 'An error result says no more than "failed".',
  why: "The model decides its next step from this text. Name the cause, and what it could try instead.",
  source: `${DOCS}/agents-and-tools/tool-use/handle-tool-calls`,
  example: {
    bad: answered([{ ...RESULT, content: "failed", is_error: true }]),
    good: answered([{ ...RESULT, content: "The tide service timed out. Try again in a minute.", is_error: true }]),
  },
  blocks: {
    tool_result(result, _request, report) {
      const only = result.children.length === 1 && isFailure(result) ? result.children[0] : undefined;
      const words = only && textOf(only);
      if (words?.kind !== "string" || words.value.length > LONGEST_VAGUE_TEXT) return;
      const rest = words.value.replace(FILLER_WORDS, "");
      if (rest === words.value || /[\p{L}\p{N}]/u.test(rest)) return;
      report({
        at: words,
        message: `${quote(words.value)} gives the model nothing to act on. Say what went wrong and what to try.`,
      });
    },
  },
};
