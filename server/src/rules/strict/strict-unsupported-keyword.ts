import { STRICT_FORMATS } from "../../catalog/schema-keywords";
import { propertyOf } from "../../values/access";
import { replace } from "../../values/edit";
import type { Property, Value } from "../../values/value";
import { strictTool, withTools } from "../common/tool-examples";
import type { Fault, Fix, Rule } from "../rule";
import { rewriteFix } from "../schemas/support/drafts";
import { nearMiss, quote, quoteList } from "../wording";
import { oneOfToAnyOf } from "./support/conform";
import { describingFix, objectionsIn } from "./support/objections";
import { eachStrictSubschema, isToolRoot, LEVEL_NOTE, orStrictOff, SCHEMA_RULES_DOCS } from "./support/strict-rule";

export const strictUnsupportedKeyword: Rule = {
  id: "strict-unsupported-keyword",
  level: "error",
  summary: "A strict schema has a constraint that strict mode cannot enforce.",
  why: `Strict mode refuses numeric bounds, \`maxItems\`, \`uniqueItems\`, \`contains\`, a \`minItems\` above 1, \`minProperties\`, \`maxProperties\`, \`patternProperties\`, \`propertyNames\`, \`prefixItems\`, \`dependentRequired\`, \`unevaluatedProperties\`,
\`oneOf\`, \`not\`, objects or arrays in \`enum\` and \`const\`, and any format but ${quoteList(STRICT_FORMATS, "and")}.
The schema of an object cannot have \`if\` or \`$comment\` either. Say such things in the description, and check them in your code.

A \`pattern\` may have anchors, classes, groups, alternation and simple repetition, but no lookaround, backreference
or word boundary. A count above 1,000 and a pattern that does not parse are warnings.

String lengths are a warning, as the docs and measurements disagree. So are keywords that the docs do not mention, such as \`$anchor\`, and keywords that are meant for another type.

${LEVEL_NOTE}`,
  apiErrors: [
    "For 'integer' type, properties maximum, minimum are not supported",
    "For 'array' type, property 'maxItems' is not supported",
    "For 'array' type, 'minItems' values other than 0 or 1 are not supported",
    "For 'string' type, format 'color' is not supported",
    "Schema type 'oneOf' is not supported",
    "Invalid regex in pattern field",
    "Unsupported regex feature in pattern field",
  ],
  source: SCHEMA_RULES_DOCS,
  example: {
    bad: withTools(strictTool({ days: { type: "integer", description: "Days to cover.", maximum: 14 } })),
    good: withTools(strictTool({ days: { type: "integer", description: "Days to cover, at most 14." } })),
  },
  schema: eachStrictSubschema((subschema, schema) =>
    objectionsIn(subschema, "keyword", "value")
      .filter(({ property }) => property.key !== "oneOf" || !isToolRoot(subschema, schema))
      .filter(({ property: { key } }) => !(["then", "else"].includes(key) && propertyOf(subschema.value, "if")))
      // One Zod call can stand for several keywords.
      .filter(
        ({ property }, index, all) => !property.value.derived || all[index - 1]?.property.start !== property.start,
      )
      .map(
        ({ kind, certain, sure, what, property }): Fault => ({
          at: kind === "keyword" ? property : property.value,
          level: sure ? undefined : "warning",
          message: `Strict mode ${certain ? "does not" : "may not"} support ${what}${property.value.derived ? ", which this call adds" : ""}. ${adviceOn(property)}`,
          fixes: () => orStrictOff(fixesFor(property, subschema.value), schema.tool),
        }),
      ),
  ),
};

function adviceOn(property: Property): string {
  if (property.key === "$comment") return "Leave it out.";
  const meant = property.key === "oneOf" ? "anyOf" : meantFormat(property);
  return meant ? `Use ${quote(meant)}.` : "Say it in the description, and check it in your code.";
}

function fixesFor(property: Property, schema: Value): Fix[] {
  const format = meantFormat(property);
  if (format)
    return [
      { title: `Change the format to ${quote(format)}`, safety: "unsafe", edits: [replace(property.value, format)] },
    ];
  const title = 'Rename "oneOf" to "anyOf" (a value may then match several branches)';
  const renamed = property.key === "oneOf" ? rewriteFix(title, "unsafe", schema, oneOfToAnyOf) : [];
  return renamed.length > 0 ? renamed : describingFix(schema);
}

function meantFormat({ key, value }: Property): string | undefined {
  if (key !== "format" || value.kind !== "string") return undefined;
  return value.value === "url" ? "uri" : nearMiss(value.value, STRICT_FORMATS);
}
