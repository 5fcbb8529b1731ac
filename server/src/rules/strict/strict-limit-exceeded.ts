import { STRICT_LIMITS } from "../../catalog/schema-keywords";
import type { Request } from "../../request/request";
import type { Schema } from "../../request/schema/schema";
import { propertyOf } from "../../values/access";
import { unset } from "../../values/edit";
import type { Property } from "../../values/value";
import { DOCS } from "../common/examples";
import { withTools } from "../common/tool-examples";
import type { Fix, Rule } from "../rule";
import { loadOf } from "./support/load";
import { LEVEL_NOTE, strictLevel } from "./support/strict-rule";

type Limit = keyof typeof STRICT_LIMITS;

/** What one strict schema adds to each total. */
type Share = Record<Limit, Property[]> & { schema: Schema };

const WORDS: [Limit, string, string][] = [
  ["tools", "strict tools", "Keep strict mode for the tools that need it most."],
  [
    "optionalParameters",
    "optional parameters in strict schemas",
    "Make some required, or use strict mode on fewer tools.",
  ],
  [
    "unionParameters",
    "parameters with a union type in strict schemas",
    "Give some one type, or use strict mode on fewer tools.",
  ],
];

const withStrictTools = (length: number) =>
  withTools(
    ...Array.from({ length }, (_, index) => ({
      name: `station_${index}`,
      strict: true,
      input_schema: { type: "object", additionalProperties: false },
    })),
  );

export const strictLimitExceeded: Rule = {
  id: "strict-limit-exceeded",
  level: "error",
  summary: "A request has too many strict tools, optional parameters or union types.",
  why: `One request may have ${STRICT_LIMITS.tools} strict tools. Over all its strict schemas, it may have ${STRICT_LIMITS.optionalParameters} parameters that are not required,
and ${STRICT_LIMITS.unionParameters} that use \`anyOf\` or a list of types. The finding stands on the first one past the limit.

${LEVEL_NOTE}`,
  apiErrors: [
    "Too many strict tools (21).",
    "Schemas contains too many optional parameters (25)",
    "Schemas contains too many parameters with union types",
  ],
  source: `${DOCS}/build-with-claude/structured-outputs`,
  example: { bad: withStrictTools(STRICT_LIMITS.tools + 1), good: withStrictTools(2) },
  subject(request, report) {
    if (!request.schemas.some(({ strict }) => strict)) return;
    const shares = sharesOf(request);
    for (const [limit, counted, advice] of WORDS) {
      const all = shares.flatMap((share) => share[limit]);
      const firstTooMany = all[STRICT_LIMITS[limit]];
      if (!firstTooMany) continue;
      report({
        at: firstTooMany,
        level: strictLevel(request),
        message: `There are ${all.length} ${counted}, and one request may have ${STRICT_LIMITS[limit]}. ${advice}`,
        fixes: () => relaxingFix(shares),
      });
    }
  },
};

/** Output formats come first, as they cannot give way. A tool added later may replace another, so it is left out. */
function sharesOf({ schemas, toolList }: Request): Share[] {
  const listed = new Set(toolList.tools);
  const formats = schemas.filter(({ tool }) => !tool);
  const tools = schemas.filter(({ tool, strict }) => tool && strict && listed.has(tool));
  return [...formats, ...tools].map((schema) => {
    const flag = schema.tool && propertyOf(schema.tool.value, "strict");
    return { schema, tools: flag ? [flag] : [], ...loadOf(schema) };
  });
}

/** Keeps each tool strict, in order, while it still fits. */
function relaxingFix(shares: Share[]): Fix[] {
  const left = { ...STRICT_LIMITS };
  const edits = [];
  for (const share of shares) {
    const { tool } = share.schema;
    if (WORDS.every(([limit]) => share[limit].length <= left[limit]))
      for (const [limit] of WORDS) left[limit] -= share[limit].length;
    else if (tool) edits.push(unset(tool.value, "strict"));
    else return [];
  }
  const tools = edits.length === 1 ? "the tool that does" : `the ${edits.length} tools that do`;
  return [
    {
      title: `Turn strict mode off for ${tools} not fit (input is no longer guaranteed there)`,
      safety: "unsafe",
      edits,
    },
  ];
}
