import { isGap, typeOf } from "../../values/access";
import { unset } from "../../values/edit";
import { mergeEdits } from "../common/drafts";
import { chat, DOCS, QUESTION, TIDES_TOOL } from "../common/examples";
import type { Fix, Rule } from "../rule";
import { foreignLevel } from "../shape/support/place";
import { conversionFixes } from "./support/conversion";
import { convertParameter, PARAMETERS } from "./support/convert-parameter";

export const foreignParameter: Rule = {
  id: "foreign-parameter",
  level: "error",
  anyMaker: true,
  summary: "A request has one of OpenAI's parameters, for which Claude has a setting of another shape.",
  why: `| OpenAI | Claude |
|---|---|
| \`response_format\` | \`output_config.format\` |
| \`reasoning_effort\`, \`reasoning\` | \`output_config.effort\` |
| \`parallel_tool_calls\` | \`tool_choice.disable_parallel_tool_use\` |
| \`stop\` | \`stop_sequences\` |
| \`user\` | \`metadata.user_id\` |
| \`functions\`, \`function_call\` | \`tools\`, \`tool_choice\` |

This is a warning behind a gateway, and when the value may be \`undefined\`.`,
  apiErrors: ["response_format: Extra inputs are not permitted"],
  source: `${DOCS}/api/messages/create`,
  example: {
    bad: chat([QUESTION], { tools: [TIDES_TOOL], parallel_tool_calls: false }),
    good: chat([QUESTION], { tools: [TIDES_TOOL], tool_choice: { type: "auto", disable_parallel_tool_use: true } }),
  },
  request(body, request, report) {
    for (const property of body.properties) {
      const parameter = PARAMETERS.get(property.key);
      if (!parameter || isGap(property.value)) continue;
      const deletion = unset(body, property.key);
      report({
        at: property,
        level: typeOf(property.value) ? foreignLevel(request) : "warning",
        message: `"${property.key}" comes from OpenAI's API, and Claude refuses it. Use ${parameter.instead}.`,
        fixes: (): Fix[] => {
          const fields = convertParameter(property, body);
          if (fields) return conversionFixes([...mergeEdits(body, fields), deletion]);
          return [{ title: `Remove "${property.key}" and go without it`, safety: "manual", edits: [deletion] }];
        },
      });
    }
  },
};
