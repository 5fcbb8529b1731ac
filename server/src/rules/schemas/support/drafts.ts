import { entryOf, isGap } from "../../../values/access";
import {
  type Draft,
  type DraftObject,
  type Edit,
  Kept,
  keep,
  remove,
  rename,
  replace,
  set,
} from "../../../values/edit";
import type { ObjectValue, Value } from "../../../values/value";
import { fixWith, isDraftObject } from "../../common/fixes";
import type { Fix } from "../../rule";

/** A change to one schema, as plain data. It never mutates what it is given. */
export type Rewrite = (schema: DraftObject) => DraftObject;

const ORIGINS = new WeakMap<object, Value>();

/** A fix that rewrites one schema in place, or none when that changes nothing that is written. */
export function rewriteFix(title: string, safety: Fix["safety"], value: Value, rewrite: Rewrite): Fix[] {
  return value.derived ? [] : fixWith(title, safety, rewriteEdits(value, rewrite));
}

/** The fewest edits that make the rewrite. */
export function rewriteEdits(value: Value, rewrite: Rewrite): Edit[] {
  const draft = draftOf(value);
  return value.kind === "object" && isDraftObject(draft) ? objectEdits(value, rewrite(draft), new Set()) : [];
}

/** Plain data as far as the text is known. The rest is kept as it is written. */
export function draftOf(value: Value): Draft {
  switch (value.kind) {
    case "object":
      if (value.open || value.properties.some((entry) => isGap(entry.value))) return keep(value);
      return remember(Object.fromEntries(value.properties.map((entry) => [entry.key, draftOf(entry.value)])), value);
    case "array":
      return value.items.some(isGap) ? keep(value) : remember(value.items.map(draftOf), value);
    case "unknown":
    case "alternatives":
    case "absent":
      return keep(value);
    default:
      return value.value;
  }
}

export function isPlain(draft: Draft | undefined): boolean {
  return (
    typeof draft !== "object" || draft === null || (!(draft instanceof Kept) && Object.values(draft).every(isPlain))
  );
}

export function mapValues(object: DraftObject, map: (draft: Draft, key: string) => Draft): DraftObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, each]) => [key, each === undefined ? each : map(each, key)]),
  );
}

export function without(object: DraftObject, keys: readonly string[]): DraftObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

function remember<T extends object>(draft: T, origin: Value): T {
  ORIGINS.set(draft, origin);
  return draft;
}

/** A part that only moves brings its own text along, with its comments. */
function withOrigins(draft: Draft): Draft {
  if (!isDraftObject(draft) && !Array.isArray(draft)) return draft;
  const origin = ORIGINS.get(draft);
  if (origin) return keep(origin);
  return Array.isArray(draft) ? draft.map(withOrigins) : mapValues(draft, withOrigins);
}

/** `done` holds the objects already edited, since one constant may stand in several places. */
function objectEdits(object: ObjectValue, draft: DraftObject, done: Set<unknown>): Edit[] {
  if (done.has(object.properties)) return [];
  done.add(object.properties);
  const added = new Map(Object.entries(draft));
  const edits = object.properties.flatMap((property): Edit[] => {
    const renamed = property.key === "oneOf" && added.get("oneOf") === undefined && !entryOf(object, "anyOf");
    const key = renamed ? "anyOf" : property.key;
    const wanted = added.get(key);
    added.delete(key);
    if (wanted === undefined) return [remove(property)];
    const inner = innerEdits(property.value, wanted, done);
    if (renamed) return [rename(property, key), ...(inner ?? [replace(property.value, withOrigins(wanted))])];
    return inner ?? [set(object, key, withOrigins(wanted))];
  });
  for (const [key, wanted] of added) if (wanted !== undefined) edits.push(set(object, key, withOrigins(wanted)));
  return edits;
}

/** Undefined when the value has to be written anew. */
function innerEdits(value: Value, draft: Draft, done: Set<unknown>): Edit[] | undefined {
  if (draft instanceof Kept) return draft.value === value ? [] : undefined;
  if (value.kind === "object") return isDraftObject(draft) ? objectEdits(value, draft, done) : undefined;
  if (value.kind !== "array") return "value" in value && value.value === draft ? [] : undefined;
  if (!Array.isArray(draft) || draft.length !== value.items.length) return undefined;
  return value.items.flatMap((item, index) => {
    const wanted = draft[index] ?? null;
    return innerEdits(item, wanted, done) ?? [replace(item, withOrigins(wanted))];
  });
}
