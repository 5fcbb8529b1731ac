import { recursiveRef, resolveRef } from "../../request/schema/refs";
import { get, isKnown } from "../../values/access";
import { CITY, strictTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { rewriteFix } from "../schemas/support/drafts";
import { inlineRef } from "../schemas/support/rewrites";
import { quote } from "../wording";
import { LEVEL_NOTE, SCHEMA_RULES_DOCS, strictLevel, strictOffFix } from "./support/strict-rule";
import { DEFINITION_REF } from "./support/subset";

export const strictUnsupportedRef: Rule = {
  id: "strict-unsupported-ref",
  level: "error",
  summary: "A strict schema is recursive, or refers to something other than a definition.",
  why: `Strict mode looks references up in \`$defs\` or \`definitions\`, and none may lead back to itself. Copy an outside schema
there. A path into another property, which \`zod-to-json-schema\` writes for a schema that is used twice, is not followed.
Unroll a tree to a fixed depth, or ask for a flat list whose entries name their parents.

${LEVEL_NOTE}`,
  apiErrors: [
    "Invalid schema: Circular reference detected in schema definitions",
    "References must be defined under '$defs' or 'definitions'",
  ],
  source: SCHEMA_RULES_DOCS,
  example: {
    bad: withTools(strictTool({ city: { $ref: "https://example.com/city.json" } })),
    good: withTools(strictTool({ city: { $ref: "#/$defs/City" } }, { $defs: { City: CITY } })),
  },
  schema({ root, subschemas, strict, tool }, request, report) {
    if (!strict) return;
    const common = { level: strictLevel(request), fixes: () => strictOffFix(tool, "unsafe") };
    const cycle = recursiveRef(root, subschemas);
    if (cycle) {
      const message = `${quote(cycle.value)} makes the schema recursive, which strict mode refuses. Unroll it to a fixed depth.`;
      report({ ...common, at: cycle, message });
    }
    for (const { value } of subschemas) {
      const ref = get(value, "$ref");
      if (ref.kind !== "string" || DEFINITION_REF.test(ref.value)) continue;
      if (!ref.value.startsWith("#"))
        report({
          ...common,
          at: ref,
          message: `Strict mode does not load ${quote(ref.value)}. Copy that schema into "$defs".`,
        });
      else if (!cycle && isKnown(resolveRef(root, ref.value)))
        report({
          at: ref,
          level: common.level,
          message: `Strict mode does not follow ${quote(ref.value)}. Move that schema into "$defs", or repeat it here.`,
          fixes: () => rewriteFix("Inline the reference", "safe", value, (draft) => inlineRef(draft, root) ?? draft),
        });
    }
  },
};
