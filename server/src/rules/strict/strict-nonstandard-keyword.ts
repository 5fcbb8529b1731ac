import { KEYWORDS } from "../../catalog/schema-keywords";
import type { Request } from "../../request/request";
import type { Level } from "../../request/settings";
import { get, isKnown } from "../../values/access";
import { remove } from "../../values/edit";
import type { Property, Value } from "../../values/value";
import { DOCS } from "../common/examples";
import { strictTool, withTools } from "../common/tool-examples";
import type { Fault, Fix, Rule } from "../rule";
import { rewriteFix, without } from "../schemas/support/drafts";
import { nearMiss, quote } from "../wording";
import { nullableToUnion } from "./support/conform";
import { describingFix, objectionsIn } from "./support/objections";
import { eachStrictSubschema, strictLevel } from "./support/strict-rule";

const REGION = { description: "The region, if the city's name is ambiguous." };

export const strictNonstandardKeyword: Rule = {
  id: "strict-nonstandard-keyword",
  level: "error",
  summary: "A strict schema has a keyword from outside JSON Schema.",
  why: `Opus 5.6 and Sonnet 5.6 refuse most such keywords in strict tools and output formats, and earlier models refuse some.
OpenAPI's \`nullable\` is the common one: write a union with \`null\` instead.

It is an error for \`nullable\` on those models, and on earlier ones for \`nullable\` and \`x-\` keywords
in the schema of an object. Otherwise it is a warning, since the exceptions are not published.`,
  apiErrors: ["'x-required-nullable' is not supported"],
  source: `${DOCS}/models/opus-5-6/whats-new-opus-5-6`,
  example: {
    bad: {
      ...withTools(strictTool({ region: { type: "string", nullable: true, ...REGION } })),
      model: "claude-opus-5-6",
    },
    good: { ...withTools(strictTool({ region: { type: ["string", "null"], ...REGION } })), model: "claude-opus-5-6" },
  },
  schema: eachStrictSubschema((subschema, _schema, request) =>
    objectionsIn(subschema, "nonstandard").map(({ property, sure }): Fault => {
      const { key } = property;
      const meant = meantKeyword(key, subschema.value);
      const advice = key === "nullable" ? 'Use a union with "null".' : meant ? `Use "${meant}".` : "Leave it out.";
      return {
        at: property,
        level: levelOf(property, sure, request),
        message: `${quote(key)} is not a JSON Schema keyword, and strict mode refuses most of those. ${advice}`,
        fixes: () => fixesFor(property, meant, subschema.value),
      };
    }),
  ),
};

function levelOf({ key, value }: Property, isSure: boolean, request: Request): Level {
  if (request.target.model?.schemaRules === "5.6")
    return key === "nullable" && isKnown(value) ? strictLevel(request, "5.6") : "warning";
  return isSure ? strictLevel(request) : "warning";
}

function meantKeyword(key: string, schema: Value): string | undefined {
  const meant = key === "example" ? undefined : nearMiss(key, KEYWORDS.keys());
  return meant !== undefined && get(schema, meant).kind === "absent" ? meant : undefined;
}

function fixesFor(property: Property, meant: string | undefined, schema: Value): Fix[] {
  const { key } = property;
  // Written at the end, where it cannot be applied together with another fix that adds the same keyword.
  if (meant)
    return rewriteFix(`Rename ${quote(key)} to "${meant}"`, "unsafe", schema, (draft) => ({
      ...without(draft, [key]),
      [meant]: draft[key],
    }));
  if (key === "strict") return [{ title: `Remove "${key}"`, safety: "safe", edits: [remove(property)] }];
  const union =
    key === "nullable" ? rewriteFix('Spell "nullable" in JSON Schema', "safe", schema, nullableToUnion) : [];
  return union.length > 0 ? union : describingFix(schema);
}
