import type { Run } from "../../evaluator/run";
import { type Entry, fieldOf, type Term, textOf, typed } from "../../evaluator/terms/terms";
import { isFullyKnown, toJson } from "../../values/json";
import type { Sdk } from "../../values/reading";
import { built, builtList, entryIn, supplied, withValues } from "../common/building";
import { snapshot } from "../common/snapshot";
import { termsIn } from "../common/terms";

const FORMATS = /^(date-time|time|date|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;
const MAX_DEPTH = 32;

/** What an SDK makes of an output format's schema. It closes objects and moves other keywords into descriptions. */
export function transformedSchema(run: Run, schema: Term, sdk: Sdk = "python", depth = 0): Term {
  run.budget.spend(1);
  if (schema.kind !== "object" || schema.content.rest || depth > MAX_DEPTH) return typed(schema, "object", []);
  const inner = (term: Term): Term => transformedSchema(run, term, sdk, depth + 1);
  const each = (term: Term): Term => {
    if (term.kind === "array") return builtList(run, term, termsIn(term).map(inner));
    return term.kind === "object" ? withValues(run, term, (entry) => inner(entry.term)) : term;
  };
  const $defs = entryIn(schema, "$defs", each);
  const description = entryIn(schema, "description");
  const isTypeScript = sdk === "typescript";
  const $ref = entryIn(schema, "$ref");
  if ($ref) return built(run, schema, { $defs, $ref, description: isTypeScript ? description : undefined });
  const isLiteral = isTypeScript && (fieldOf(schema, "enum") ?? fieldOf(schema, "const")) !== undefined;
  const anyOf = entryIn(schema, ["anyOf", "oneOf"], each);
  const allOf = anyOf ? undefined : entryIn(schema, "allOf", each);
  const type = textOf(fieldOf(schema, "type"));
  const minItems = fieldOf(schema, "minItems");
  const result = built(run, schema, {
    $defs,
    anyOf,
    allOf,
    type: anyOf || allOf || isLiteral ? undefined : entryIn(schema, "type"),
    enum: entryIn(schema, "enum"),
    const: isTypeScript ? entryIn(schema, "const") : undefined,
    title: entryIn(schema, "title"),
    ...(type === "object" && {
      properties: entryIn(schema, "properties", each) ?? built(run, schema, {}),
      additionalProperties: false,
      required: entryIn(schema, "required"),
    }),
    format: FORMATS.test(textOf(fieldOf(schema, "format")) ?? "") ? entryIn(schema, "format") : undefined,
    items: entryIn(schema, "items", inner),
    minItems: minItems?.kind === "number" && minItems.value <= 1 ? entryIn(schema, "minItems") : undefined,
  });
  const kept = result.content.entries;
  const dropped = ["description", "oneOf", ...(isTypeScript ? ["type", "$schema"] : [])];
  const isMoved = (key: string): boolean => !kept.has(key) && !dropped.includes(key);
  const moved = [...schema.content.entries].filter(([key]) => isMoved(key));
  const [, first] = moved[0] ?? [];
  if (first) {
    const text = isTypeScript && run.question.forSending ? describing(run, description, moved) : undefined;
    kept.set("description", { ...first, term: text ? supplied(first, text) : typed(first, "string", []) });
  } else if (description) kept.set("description", description);
  return result;
}

/** The TypeScript SDK's description of moved keywords. Undefined where a part of it is not known. */
function describing(run: Run, description: Entry | undefined, moved: [string, Entry][]): string | undefined {
  const own = description ? textOf(description.term) : "";
  const values = moved.map(([key, { term }]) => [key, snapshot(run, term)] as const);
  if (own === undefined || !values.every(([, value]) => isFullyKnown(value))) return undefined;
  const keywords = values.map(([key, value]) => `${key}: ${JSON.stringify(toJson(value))}`);
  return `${own && `${own}\n\n`}{${keywords.join(", ")}}`;
}
