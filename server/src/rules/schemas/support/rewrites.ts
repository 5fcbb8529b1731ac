import { DEFINITION_KEYWORDS, KEYWORDS } from "../../../catalog/schema-keywords";
import { followRefs, resolveRef } from "../../../request/schema/refs";
import { get, UNKNOWN } from "../../../values/access";
import type { Draft, DraftObject } from "../../../values/edit";
import type { Value } from "../../../values/value";
import { isDraftObject } from "../../common/fixes";
import { draftOf, isPlain, mapValues, type Rewrite, without } from "./drafts";

/** They stay at the root, where references look for them. */
const DOCUMENT_KEYWORDS = ["$schema", "$id", ...DEFINITION_KEYWORDS];

/** Takes keywords out and spells them in the description, where the model still reads them. */
export function describeInstead(schema: DraftObject, keys: string[]): DraftObject {
  const movable = keys.filter((key) => schema[key] !== undefined && isPlain(schema[key]));
  if (movable.length === 0) return schema;
  const notes = movable.map((key) => `${key}: ${JSON.stringify(schema[key])}`);
  return withNote(without(schema, movable), `(${notes.join(", ")})`) ?? schema;
}

/** Undefined when the description is computed, so that nothing can be added to it. */
export function withNote(schema: DraftObject, note: string): DraftObject | undefined {
  const description = schema.description ?? "";
  return typeof description === "string" ? { ...schema, description: `${description} ${note}`.trim() } : undefined;
}

/** One schema that asks for what both do. Where they disagree, the second wins. */
export function mergeSchemas(first: DraftObject, second: DraftObject): DraftObject {
  const merged = { ...first, ...second };
  if (isDraftObject(first.properties) && isDraftObject(second.properties))
    merged.properties = mergeProperties(first.properties, second.properties, (one, other) =>
      isDraftObject(one) && isDraftObject(other) ? mergeSchemas(one, other) : other,
    );
  if (Array.isArray(first.required) && Array.isArray(second.required))
    merged.required = [...new Set([...first.required, ...second.required])];
  if (typeof first.description === "string" && typeof second.description === "string")
    merged.description = [...new Set([first.description, second.description])].join(" ");
  return merged;
}

export function mergeProperties(
  first: DraftObject,
  second: DraftObject,
  combine: (one: Draft, other: Draft) => Draft,
): DraftObject {
  const merged = new Map(Object.entries(first));
  for (const [key, other] of Object.entries(second)) {
    const one = merged.get(key);
    merged.set(key, one === undefined || other === undefined ? other : combine(one, other));
  }
  return Object.fromEntries(merged);
}

/** The type that a schema's keywords speak of. A string can carry anything else. */
export function impliedType(keys: string[]): string {
  return keys.map((key) => KEYWORDS.get(key)?.about).find((about) => about !== undefined) ?? "string";
}

/** Applies a rewrite to each schema that this one directly holds. */
export function rewriteChildren(schema: DraftObject, rewrite: Rewrite): DraftObject {
  const apply = (draft: Draft): Draft => (isDraftObject(draft) ? rewrite(draft) : draft);
  return mapValues(schema, (held, key) => {
    const holds = KEYWORDS.get(key)?.holds;
    if (holds === "schemaList" && Array.isArray(held)) return held.map(apply);
    if (holds === "schemaMap" && isDraftObject(held)) return mapValues(held, apply);
    return holds === "schema" ? apply(held) : held;
  });
}

/** Leaves the schema as it is when a branch cannot be read. `root` is what references point into. */
export function mergeAllOf(schema: DraftObject, root: Value): DraftObject {
  const branches = inlinedBranches(schema.allOf, root);
  return branches ? branches.reduce(mergeSchemas, without(schema, ["allOf"])) : schema;
}

export function inlinedBranches(branches: Draft | undefined, root: Value): DraftObject[] | undefined {
  if (!Array.isArray(branches)) return undefined;
  const inlined = branches.map((branch) => (isDraftObject(branch) ? inlineRef(branch, root) : undefined));
  return inlined.every((branch) => branch !== undefined) ? inlined : undefined;
}

/** The schema with a copy of what its `$ref` points to, or undefined when that cannot be read. */
export function inlineRef(schema: DraftObject, root: Value): DraftObject | undefined {
  const { $ref, ...rest } = schema;
  if ($ref === undefined) return schema;
  const target = typeof $ref === "string" ? followRefs(root, resolveRef(root, $ref)) : UNKNOWN;
  const copy = target === root ? undefined : draftOf(target);
  return isDraftObject(copy) ? mergeSchemas(copy, rest) : undefined;
}

/** Puts a root schema under the one required key `value`. */
export const wrapInObject: Rewrite = (schema) => {
  const value = without(schema, DOCUMENT_KEYWORDS);
  return { ...without(schema, Object.keys(value)), type: "object", properties: { value }, required: ["value"] };
};

/** It surely has `"additionalProperties": false`. */
export function isClosed(schema: Value): boolean {
  const others = get(schema, "additionalProperties");
  return others.kind === "boolean" && !others.value;
}
