import { type Subschema, typesOf } from "../../request/schema/schema";
import { get, isUncertain, itemsOf, propertiesOf, stringsIn, textsIn } from "../../values/access";
import type { Value } from "../../values/value";
import { CITY, strictTool, withTools } from "../common/tool-examples";
import type { Fault, Rule } from "../rule";
import { quote } from "../wording";
import { isFreeForm } from "./support/conform";
import { eachStrictSubschema, SCHEMA_RULES_DOCS } from "./support/strict-rule";

const PLACE = { type: "object", description: "Where to look.", additionalProperties: false };

export const strictSchemaPitfall: Rule = {
  id: "strict-schema-pitfall",
  level: "hint",
  summary: "A strict schema is accepted, but will not give what its author expects.",
  why: `A closed nested object without \`properties\` can only ever be \`{}\`. On models up to 5.5, the model can confuse
\`enum\` values such as \`Open\` and \`open\`, and may jump to a required property past the optional ones ahead of it.`,
  source: SCHEMA_RULES_DOCS,
  example: {
    bad: withTools(strictTool({ place: PLACE })),
    good: withTools(strictTool({ place: { ...PLACE, properties: { city: CITY }, required: ["city"] } })),
  },
  schema: eachStrictSubschema((subschema, _schema, { target }) => {
    const { value } = subschema;
    const earlierRules = target.model?.schemaRules === "5.5";
    const fault = emptyObject(subschema) ?? (earlierRules ? (caseTwin(value) ?? earlyOptional(value)) : undefined);
    return fault && { ...fault, level: "hint" };
  }),
};

function emptyObject(subschema: Subschema): Fault | undefined {
  const { value, parent } = subschema;
  if (!parent || !typesOf(value).includes("object") || isFreeForm(subschema)) return undefined;
  const parameters = get(value, "properties");
  const empty =
    parameters.kind === "object"
      ? !parameters.open && parameters.properties.length === 0
      : parameters.kind === "absent";
  return empty
    ? { at: value, message: 'In strict mode this object can only be {}. List its keys in "properties".' }
    : undefined;
}

function caseTwin(schema: Value): Fault | undefined {
  const options = get(schema, "enum");
  if (options.kind !== "array") return undefined;
  const seen = new Map<string, string>();
  for (const option of stringsIn(options)) {
    const twin = seen.get(option.value.toLowerCase()) ?? option.value;
    if (twin !== option.value)
      return {
        at: option,
        message: `${quote(option.value)} and ${quote(twin)} differ only in case, so the model may swap them. Rename one.`,
      };
    seen.set(option.value.toLowerCase(), option.value);
  }
  return undefined;
}

function earlyOptional(schema: Value): Fault | undefined {
  const required = get(schema, "required");
  if (required.kind !== "array" || itemsOf(required).some(isUncertain)) return undefined;
  const names = new Set(textsIn(required));
  const parameters = propertiesOf(get(schema, "properties"));
  const lastRequired = parameters.findLastIndex(({ key }) => names.has(key));
  const early = parameters.find(({ key }, index) => index < lastRequired && !names.has(key));
  return (
    early && {
      at: early,
      message: `The model may skip ${quote(early.key)}, as it stands before a required property. Put the required ones first.`,
    }
  );
}
