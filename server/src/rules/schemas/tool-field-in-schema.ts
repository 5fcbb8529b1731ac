import { get } from "../../values/access";
import { keep, remove, set } from "../../values/edit";
import { CITY, strictTool, withSchema, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";

const TOOL_FIELDS = new Set(["strict", "input_examples", "cache_control", "defer_loading", "eager_input_streaming"]);

export const toolFieldInSchema: Rule = {
  id: "tool-field-in-schema",
  level: "hint",
  summary: "`strict` or another field of the tool stands inside its `input_schema`, where it does nothing.",
  why: "The API ignores unknown keywords in a schema that is not strict. So the request passes, and the setting is silently off.",
  example: {
    bad: withSchema({ type: "object", properties: { city: CITY }, additionalProperties: false, strict: true }),
    good: withTools(strictTool({ city: CITY })),
  },
  schema({ root, tool, strict }, _request, report) {
    if (!tool || strict || root.kind !== "object") return;
    for (const property of root.properties) {
      const { key, value } = property;
      if (!TOOL_FIELDS.has(key) || (value.kind === "boolean" && !value.value)) continue;
      report({
        at: property,
        message: `"${key}" has no effect inside input_schema. Put it on the tool, beside "name".`,
        fixes: () =>
          get(tool.value, key).kind === "absent"
            ? [
                {
                  title: `Move "${key}" to the tool, which turns it on`,
                  safety: "manual",
                  edits: [remove(property), set(tool.value, key, keep(value))],
                },
              ]
            : [{ title: `Remove "${key}"`, safety: "manual", edits: [remove(property)] }],
      });
    }
  },
};
