import { fitsType } from "../../request/schema";
import { get, propertyOf } from "../../values/access";
import { remove } from "../../values/edit";
import type { Rule } from "../rule";
import { strictTool, withTools } from "../tools/examples";
import { eachStrictSubschema, SCHEMA_RULES_DOCS } from "./strict-rule";

const UNIT = { enum: ["celsius", "fahrenheit", null], description: "The unit, or null for the local one." };

export const strictEnumTypeMismatch: Rule = {
  id: "strict-enum-type-mismatch",
  level: "warning",
  summary: "An `enum` in a strict schema is empty, has a list of types beside it, or has a value of another type.",
  why: `Strict mode compares each value with \`type\`, and has been seen to refuse every value when \`type\` is a list such as
\`["string", "null"]\`. An \`enum\` needs no \`type\`, so leave that out, or use \`anyOf\` with a branch for \`null\`.`,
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
          { title: 'Delete "enum"', safety: "unsafe", edits: [remove(propertyOf(schema, "enum") ?? options)] },
        ],
      };
    const type = propertyOf(schema, "type");
    const stray = options.items.find((option) => !fitsType(option, schema));
    if (!type || (!stray && type.value.kind !== "array")) return undefined;
    const problem = stray ? 'a value that does not match "type"' : "a list of types";
    return {
      at: stray ?? type.value,
      level: "warning",
      message: `Strict mode is likely to refuse an "enum" with ${problem}. Leave "type" out: the values imply it.`,
      fixes: () => [{ title: 'Delete "type"', safety: stray ? "unsafe" : "safe", edits: [remove(type)] }],
    };
  }),
};
