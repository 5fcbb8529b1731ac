import { get, isUncertain, isUnset, propertyOf, stringAt } from "../../values/access";
import { remove } from "../../values/edit";
import { headOf } from "../common/blocks";
import { assistant, CALL, chat, DOCS, QUESTION, RESULT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { setField } from "../common/result-edits";
import type { Rule } from "../rule";
import { quote } from "../wording";

const SCREENSHOT = assistant({ ...CALL, name: "screenshot", toolset_name: "computer" });

export const mismatchedToolsetName: Rule = {
  id: "mismatched-toolset-name",
  level: "error",
  summary: "A result does not repeat the `toolset_name` of its call.",
  why: "The result of a toolset member carries the same `toolset_name` as its call. Any other result carries none.",
  source: `${DOCS}/agents-and-tools/tool-use/computer-use-tool`,
  example: {
    bad: chat([QUESTION, SCREENSHOT, user(RESULT)]),
    good: chat([QUESTION, SCREENSHOT, user({ ...RESULT, toolset_name: "computer" })]),
  },
  blocks: {
    tool_result(result, _request, report) {
      if (result.call?.type !== "tool_use") return;
      const expected = get(result.call.value, "toolset_name");
      const written = get(result.value, "toolset_name");
      if (isUncertain(written) || (isUnset(expected) && isUnset(written))) return;
      const property = propertyOf(result.value, "toolset_name");
      if (isUnset(expected) && property)
        report({
          at: property,
          message: 'The call has no "toolset_name", so its result cannot have one.',
          fixes: () => fixWith('Remove "toolset_name"', "safe", [remove(property)]),
        });
      else if (expected.kind === "string" && stringAt(result.value, "toolset_name") !== expected.value)
        report({
          at: property?.value ?? headOf(result),
          message: `This result must repeat its call's "toolset_name": ${quote(expected.value)}.`,
          related: [{ at: expected, message: "The call's toolset." }],
          fixes: () =>
            fixWith(
              `Set "toolset_name" to ${quote(expected.value)}`,
              "safe",
              setField(result, "toolset_name", expected.value),
            ),
        });
    },
  },
};
