import { COMBINATORS, type Subschema } from "../../request/schema/schema";
import { get } from "../../values/access";
import { remove, replace, set } from "../../values/edit";
import { CITY, strictTool, withTools } from "../common/tool-examples";
import type { Fault, Rule } from "../rule";
import { impliedType } from "../schemas/support/rewrites";
import { eachStrictSubschema, isToolRoot, LEVEL_NOTE, SCHEMA_RULES_DOCS, strictOffFix } from "./support/strict-rule";
import { TYPING_KEYWORDS } from "./support/subset";

export const strictUntypedSchema: Rule = {
  id: "strict-untyped-schema",
  level: "error",
  summary: "Part of a strict schema allows any value.",
  why: `Each subschema needs one of \`type\`, \`enum\`, \`const\`, \`anyOf\`, \`allOf\` and \`$ref\`. \`{}\` and \`true\`, which come from
\`z.any()\` and Python's \`Any\`, are refused. To pass arbitrary data, ask for JSON in a string.

${LEVEL_NOTE}`,
  apiErrors: [
    "Invalid schema: Schema type is missing for schema",
    "For 'object' type, property 'properties' is not supported",
  ],
  source: SCHEMA_RULES_DOCS,
  example: {
    bad: withTools(strictTool({ city: { description: CITY.description } })),
    good: withTools(strictTool({ city: CITY })),
  },
  schema: eachStrictSubschema((subschema, schema) => {
    const { value } = subschema;
    if (value.kind === "boolean") return booleanFault(subschema, value.value);
    if (value.kind !== "object" || TYPING_KEYWORDS.some((key) => get(value, key).kind !== "absent")) return undefined;
    if (isToolRoot(subschema, schema) || leansOnParent(subschema)) return undefined;
    const type = impliedType(value.properties.map(({ key }) => key));
    return {
      at: value,
      message: `Strict mode needs a type for every value. Add one, such as "type": "${type}".`,
      fixes: () => [
        { title: `Add "type": "${type}"`, safety: "unsafe", edits: [set(value, "type", type)] },
        ...strictOffFix(schema.tool, "manual"),
      ],
    };
  }),
};

function booleanFault({ value, entry }: Subschema, allowsAll: boolean): Fault {
  return {
    at: value,
    level: allowsAll ? undefined : "warning",
    message: `Strict mode does not take ${allowsAll} as a schema. ${allowsAll ? 'Give a type, such as {"type": "string"}' : "Leave it out"}.`,
    fixes: () => [
      allowsAll
        ? { title: "Make it a string", safety: "unsafe", edits: [replace(value, { type: "string" })] }
        : { title: "Remove it", safety: "unsafe", edits: [remove(entry ?? value)] },
    ],
  };
}

/** A branch gets its type from the other parts of an `allOf`, or from the siblings that have to move into it. */
function leansOnParent({ keyword = "", parent }: Subschema): boolean {
  if (!parent || !COMBINATORS.includes(keyword)) return false;
  return keyword === "allOf" || get(parent.value, "type").kind !== "absent";
}
