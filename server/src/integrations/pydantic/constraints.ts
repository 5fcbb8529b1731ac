import { type Dict, fieldOf, isNullish, opaque, textOf, typed } from "../../evaluator/terms/terms";
import { termsIn } from "../common/terms";
import { type Builder, HIDDEN, type Setting, type Settings } from "./builder";

const NUMBER = {
  ge: "minimum",
  gt: "exclusiveMinimum",
  le: "maximum",
  lt: "exclusiveMaximum",
  multiple_of: "multipleOf",
};

/** The keyword that each argument of `Field` becomes, by the type that it constrains. */
const KEYWORDS = new Map<string | undefined, Record<string, string>>([
  ["integer", NUMBER],
  ["number", NUMBER],
  ["string", { min_length: "minLength", max_length: "maxLength", pattern: "pattern" }],
  ["array", { min_length: "minItems", max_length: "maxItems", min_items: "minItems", max_items: "maxItems" }],
  ["object", { min_length: "minProperties", max_length: "maxProperties" }],
]);
const CONSTRAINTS = new Set([...KEYWORDS.values()].flatMap(Object.keys));
const ANNOTATIONS = ["title", "description", "examples", "deprecated"];
/** `Field` writes an argument that it does not know into the schema. These are the ones that people try. */
const PASSED_ON = new Set(["required", "type", "enum", "format", "items", "minimum", "maximum", "example"]);

/** Adds what the arguments of a `Field` say to a schema. */
export function applySettings(builder: Builder, schema: Dict, settings: Settings): Dict {
  const hidden = settings.get(HIDDEN);
  const result = hidden ? builder.open(schema) : schema;
  const target = withoutNull(result);
  const keywords = KEYWORDS.get(textOf(fieldOf(target, "type")));
  for (const [key, { span, value }] of settings) {
    if (!CONSTRAINTS.has(key) && !ANNOTATIONS.includes(key)) continue;
    const term = builder.data(value);
    const keyword = CONSTRAINTS.has(key) ? keywords?.[key] : undefined;
    if (isNullish(term)) continue;
    if (keyword) builder.set(target, span, keyword, term);
    else if (CONSTRAINTS.has(key)) target.content.rest = opaque(span);
    else if (key === "deprecated") builder.set(result, span, key, term.kind === "string" || term);
    else
      builder.set(result, span, key, term.kind === "unknown" && key !== "examples" ? typed(term, "string", []) : term);
  }
  for (const [key, { span, value }] of settings.has("json_schema_extra") ? [] : settings)
    if (PASSED_ON.has(key)) builder.set(result, span, key, builder.data(value));
  const discriminator = settings.get("discriminator");
  return withExtra(builder, discriminator ? discriminated(builder, result, discriminator) : result, settings);
}

/** `json_schema_extra` is an object to merge, or a function that may change anything. */
export function withExtra(builder: Builder, schema: Dict, settings: Settings): Dict {
  const setting = settings.get("json_schema_extra");
  const extra = setting && builder.data(setting.value);
  if (!extra || isNullish(extra)) return schema;
  if (extra.kind !== "object" || extra.content.rest) return builder.open(schema);
  for (const [key, entry] of extra.content.entries) schema.content.entries.set(key, entry);
  return schema;
}

/** The `T` of `T | None`, or else the schema itself. */
export function withoutNull(schema: Dict): Dict {
  const [first, second, third] = termsIn(fieldOf(schema, "anyOf"));
  return first?.kind === "object" && !third && textOf(fieldOf(second, "type")) === "null" ? first : schema;
}

function discriminated(builder: Builder, schema: Dict, { span }: Setting): Dict {
  const branches = termsIn(fieldOf(schema, "anyOf"));
  const tagged = branches.filter((branch) => textOf(fieldOf(branch, "type")) !== "null");
  const isNullable = tagged.length < branches.length;
  if (branches.length === 0) return builder.open(schema);
  const union = isNullable ? builder.object(span) : schema;
  schema.content.entries.delete("anyOf");
  builder.set(union, span, "oneOf", builder.list(span, tagged));
  builder.set(union, span, "discriminator", typed(span, "object", []));
  if (isNullable) builder.set(schema, schema, "anyOf", builder.list(schema, [union, ...branches.slice(-1)]));
  return schema;
}
