import { KEYWORDS } from "../../catalog/schema-keywords";
import type { Draft, DraftObject } from "../../values/edit";
import { isObject, isPlain, without } from "./drafts";

/** Takes keywords out and spells them in the description, where the model still reads them. */
export function describeInstead(schema: DraftObject, keys: string[]): DraftObject {
  const movable = keys.filter((key) => isPlain(schema[key]));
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
  if (isObject(first.properties) && isObject(second.properties))
    merged.properties = mergeProperties(first.properties, second.properties, (one, other) =>
      isObject(one) && isObject(other) ? mergeSchemas(one, other) : other,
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
