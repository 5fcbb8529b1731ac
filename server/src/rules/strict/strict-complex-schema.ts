import { STRICT_LIMITS } from "../../catalog/schema-keywords";
import { DOCS } from "../common/examples";
import { CITY, strictTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { loadOf } from "./support/load";

/** Half of each limit. One schema at the full limit has been refused, and the real threshold is not published. */
const MANY_OPTIONAL = STRICT_LIMITS.optionalParameters / 2;
const MANY_UNIONS = STRICT_LIMITS.unionParameters / 2;

const cities = () =>
  Object.fromEntries(Array.from({ length: MANY_OPTIONAL + 1 }, (_, index) => [`city_${index}`, CITY]));

export const strictComplexSchema: Rule = {
  id: "strict-complex-schema",
  level: "hint",
  summary: "One strict schema has so many optional or union parameters that it may not compile.",
  why: `Besides its stated limits, the API has a hidden one on the size of the compiled grammar. ${STRICT_LIMITS.optionalParameters} optional parameters, or
${STRICT_LIMITS.unionParameters} unions, pass when spread over several tools and fail in one schema. The hint starts above half of those numbers.`,
  apiErrors: ["Schema is too complex for compilation.", "The compiled grammar is too large"],
  source: `${DOCS}/build-with-claude/structured-outputs`,
  example: { bad: withTools(strictTool(cities(), { required: [] })), good: withTools(strictTool(cities())) },
  schema(schema, _request, report) {
    if (!schema.strict || schema.subschemas.length <= MANY_UNIONS) return;
    const { optionalParameters, unionParameters } = loadOf(schema);
    const [optional, unions] = [optionalParameters.length, unionParameters.length];
    if (optional > STRICT_LIMITS.optionalParameters || unions > STRICT_LIMITS.unionParameters) return;
    if (optional <= MANY_OPTIONAL && unions <= MANY_UNIONS) return;
    const load = optional > MANY_OPTIONAL ? `${optional} optional parameters` : `${unions} union types`;
    report({
      at: schema.root,
      message: `With ${load}, this strict schema may be too complex to compile. Use fewer, or split it.`,
    });
  },
};
