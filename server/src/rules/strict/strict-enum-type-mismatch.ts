import { fitsType, typesOf } from "../../request/schema/schema";
import { get, propertyOf } from "../../values/access";
import { remove } from "../../values/edit";
import { strictTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { eachStrictSubschema, LEVEL_NOTE, SCHEMA_RULES_DOCS } from "./support/strict-rule";

const UNIT = { enum: ["celsius", "fahrenheit", null], description: "The unit, or null for the local one." };

export const strictEnumTypeMismatch: Rule = {
  id: "strict-enum-type-mismatch",
  level: "error",
  summary: "An `enum` in a strict schema is empty, has a list of types beside it, or has a value of another type.",
  why: `Strict mode compares each value with \`type\`, and refuses every value when \`type\` is a list such as
\`["string", "null"]\`. An \`enum\` needs no \`type\`, so leave that out, or use \`anyOf\` with a branch for \`null\`.
An empty \`enum\`, and a value that differs from a single type, are warnings.

${LEVEL_NOTE}`,
  apiErrors: ["Invalid schema: Enum value 'X' does not match declared type '['string', 'null']'"],
  source: SCHEMA_RULES_DOCS,
  example: {
    bad: withTools(strictTool({ unit: { type: ["string", "null"], ...UNIT } })),
    good: withTools(strictTool({ unit: UNIT })),
  },
  schema: eachStrictSubschema(({ value: schema }) => {
    const options = get(schema, "enum");
    if (options.kind !== "array") return undefined;
    if (options.items.length === 0)
      return {
        at: options,
        level: "warning",
        message: 'An empty "enum" allows no value at all. List the values, or leave it out.',
        fixes: () => [
          { title: 'Remove "enum"', safety: "unsafe", edits: [remove(propertyOf(schema, "enum") ?? options)] },
        ],
      };
    const type = propertyOf(schema, "type");
    const stray = options.items.find((option) => !fitsType(option, schema));
    const listed = typesOf(schema).length > 1;
    if (!type || (!stray && !listed)) return undefined;
    const problem = listed
      ? 'refuses an "enum" beside a list of types'
      : 'may refuse a value that does not match "type"';
    return {
      at: listed || !stray ? type.value : stray,
      level: listed ? undefined : "warning",
      message: `Strict mode ${problem}. Leave "type" out: the values imply it.`,
      fixes: () => [{ title: 'Remove "type"', safety: stray ? "unsafe" : "safe", edits: [remove(type)] }],
    };
  }),
};
