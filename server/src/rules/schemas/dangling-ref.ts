import { DEFINITION_KEYWORDS } from "../../catalog/schema-keywords";
import { definitionRef, pointerKeys, resolveRef } from "../../request/schema/refs";
import { get, keysOf } from "../../values/access";
import { replace } from "../../values/edit";
import type { Value } from "../../values/value";
import { CITY, strictTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { strictLevel } from "../strict/support/strict-rule";
import { nearMiss, quote } from "../wording";

const withRef = ($ref: string) => withTools(strictTool({ city: { $ref } }, { $defs: { City: CITY } }));

export const danglingRef: Rule = {
  id: "dangling-ref",
  level: "error",
  summary: "A local `$ref` points to nothing.",
  why: `A strict schema with such a reference is refused. Elsewhere it is a warning: the model never sees the schema that was meant.
It happens when \`$defs\` is dropped while a schema is copied, or when a schema with its own \`$defs\` is nested in another:
\`#\` always means the root.`,
  apiErrors: ["Invalid schema: Reference to non-existent definition"],
  example: { bad: withRef("#/definitions/City"), good: withRef("#/$defs/City") },
  schema({ root, subschemas, strict }, request, report) {
    let hasInnerId: boolean | undefined;
    for (const { value } of subschemas) {
      const ref = get(value, "$ref");
      if (ref.kind !== "string" || resolveRef(root, ref.value).kind !== "absent") continue;
      // An inner `$id` starts a document of its own, in which the reference may resolve.
      hasInnerId ??= subschemas.some((each) => each.parent && get(each.value, "$id").kind === "string");
      if (hasInnerId) return;
      report({
        at: ref,
        level: strict ? strictLevel(request) : "warning",
        message: `${quote(ref.value)} points to nothing in this schema. Add the definition at the root, or correct the path.`,
        fixes: () =>
          nearestRefs(root, ref.value).map((meant) => ({
            title: `Point to ${quote(meant)}`,
            safety: "unsafe",
            edits: [replace(ref, meant)],
          })),
      });
    }
  },
};

function nearestRefs(root: Value, ref: string): string[] {
  return DEFINITION_KEYWORDS.flatMap((keyword) => {
    const name = nearMiss(pointerKeys(ref).at(-1) ?? "", keysOf(get(root, keyword)));
    return name === undefined ? [] : [definitionRef(keyword, name)];
  });
}
