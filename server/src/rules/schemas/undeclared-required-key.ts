import { COMBINATORS, type Subschema } from "../../request/schema/schema";
import { get, stringsIn } from "../../values/access";
import { remove } from "../../values/edit";
import { changeTo } from "../common/fixes";
import { CITY, withSchema } from "../common/tool-examples";
import type { Fix, Rule } from "../rule";
import { nearMiss, quote } from "../wording";

/** With any of these, keys may be declared elsewhere. */
const OTHER_SOURCES = new Set([
  ...COMBINATORS,
  "$ref",
  "patternProperties",
  "if",
  "then",
  "else",
  "not",
  "dependentSchemas",
]);

export const undeclaredRequiredKey: Rule = {
  id: "undeclared-required-key",
  level: "hint",
  summary: "`required` names a key that `properties` does not have.",
  why: "That is valid JSON Schema, but nearly always a typo or what a rename left behind. The model is told to pass a key that nothing describes.",
  example: {
    bad: withSchema({ type: "object", properties: { city: CITY }, required: ["cty"] }),
    good: withSchema({ type: "object", properties: { city: CITY }, required: ["city"] }),
  },
  schema({ subschemas }, _request, report) {
    for (const subschema of subschemas) {
      const required = get(subschema.value, "required");
      if (required.kind !== "array") continue;
      const parameters = get(subschema.value, "properties");
      if (parameters.kind !== "object" || parameters.open) continue;
      const unlisted = new Set<string>();
      for (const { key } of parameters.properties) unlisted.add(key);
      const names = stringsIn(required);
      const name = names.find(({ value }) => !unlisted.has(value));
      if (!name || mayDeclareElsewhere(subschema)) continue;
      for (const { value } of names) unlisted.delete(value);
      const meant = nearMiss(name.value, unlisted);
      const fix: Fix =
        meant === undefined
          ? { title: `Remove ${quote(name.value)} from "required"`, safety: "manual", edits: [remove(name)] }
          : changeTo(name, meant, "manual");
      const advice = meant === undefined ? "Declare it, or remove it here." : `Use ${quote(meant)}.`;
      report({
        at: name,
        message: `${quote(name.value)} is required but is not in "properties". ${advice}`,
        fixes: () => [fix],
      });
    }
  },
};

function mayDeclareElsewhere({ value, keyword }: Subschema): boolean {
  if (keyword !== undefined && OTHER_SOURCES.has(keyword)) return true;
  return [...OTHER_SOURCES].some((key) => get(value, key).kind !== "absent");
}
