import type { Fault, Rule } from "../rule";
import { strictTool, withTools } from "../tools/examples";
import { describingFix, objectionsIn } from "./objections";
import { eachStrictSubschema, LEVEL_NOTE, orStrictOff, SCHEMA_RULES_DOCS } from "./strict-rule";

const withPattern = (pattern: string) =>
  withTools(
    strictTool({ station: { type: "string", description: "A station code, never starting with X.", pattern } }),
  );

export const strictUnsupportedPattern: Rule = {
  id: "strict-unsupported-pattern",
  level: "error",
  summary: "A `pattern` in a strict schema uses a feature that strict mode lacks.",
  why: `Strict mode takes anchors, classes, groups, alternation and simple repetition. It refuses lookahead, lookbehind,
backreferences and word boundaries. A count above 1,000 and a pattern that does not
parse are warnings, since the API's limit and dialect are not published.

${LEVEL_NOTE}`,
  apiErrors: ["Invalid regex in pattern field", "Unsupported regex feature in pattern field"],
  source: SCHEMA_RULES_DOCS,
  example: { bad: withPattern("^(?!X)[A-Z]{4}$"), good: withPattern("^[A-WYZ][A-Z]{3}$") },
  schema: eachStrictSubschema((subschema, { tool }) =>
    objectionsIn(subschema, "pattern").map(
      ({ certain, sure, what, property }): Fault => ({
        at: property.value,
        level: sure ? undefined : "warning",
        message: `Strict mode ${certain ? "does not" : "may not"} support ${what}. Simplify it, or say it in the description.`,
        fixes: () => orStrictOff(describingFix(subschema.value), tool),
      }),
    ),
  ),
};
