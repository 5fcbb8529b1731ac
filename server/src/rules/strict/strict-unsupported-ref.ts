import { recursiveRef } from "../../request/schema-refs";
import { get } from "../../values/access";
import type { Rule } from "../rule";
import { CITY, strictTool, withTools } from "../tools/examples";
import { quote } from "../wording";
import { LEVEL_NOTE, SCHEMA_RULES_DOCS, strictLevel, strictOffFix } from "./strict-rule";

export const strictUnsupportedRef: Rule = {
  id: "strict-unsupported-ref",
  level: "error",
  summary: "A strict schema is recursive, or refers to another document.",
  why: `Strict mode resolves only references that start with \`#\`, and none may lead back to itself. Copy an outside schema into
\`$defs\`. Unroll a tree to a fixed depth, or ask for a flat list whose entries name their parents.

${LEVEL_NOTE}`,
  apiErrors: ["Invalid schema: Circular reference detected in schema definitions"],
  source: SCHEMA_RULES_DOCS,
  example: {
    bad: withTools(strictTool({ city: { $ref: "https://example.com/city.json" } })),
    good: withTools(strictTool({ city: { $ref: "#/$defs/City" } }, { $defs: { City: CITY } })),
  },
  schema({ root, subschemas, strict, tool }, request, report) {
    if (!strict) return;
    const common = { level: strictLevel(request), fixes: () => strictOffFix(tool, "unsafe") };
    for (const { value } of subschemas) {
      const ref = get(value, "$ref");
      if (ref.kind !== "string" || ref.value.startsWith("#")) continue;
      report({
        ...common,
        at: ref,
        message: `Strict mode does not load ${quote(ref.value)}. Copy that schema into "$defs".`,
      });
    }
    const cycle = recursiveRef(root, subschemas);
    if (!cycle) return;
    const message = `${quote(cycle.value)} makes the schema recursive, which strict mode refuses. Unroll it to a fixed depth.`;
    report({ ...common, at: cycle, message });
  },
};
