import { allObjectShapes } from "../../../catalog/request-shape";
import { findToolType } from "../../../catalog/tool-types";
import { lazy } from "../../../common/lazy";
import { entryOf, get, propertiesOf, typeOf } from "../../../values/access";
import type { Property } from "../../../values/value";
import { foreignField, leftoverOrigin, OPENAI, RESPONSE } from "../../foreign/support/spellings";
import { nearMiss } from "../../wording";
import { type Home, homeOf } from "./homes";
import { isInMessage } from "./place";
import type { FieldsMismatch } from "./walk";

/** A field that its object does not have, and what we can tell about it. */
export type Stray = { property: Property } & (
  | { kind: "renamed"; to: string; origin?: string; doubtful: boolean }
  | { kind: "moved"; home: Home }
  | { kind: "leftover" | "foreign"; origin: string; instead?: string }
  | { kind: "envelope"; inner: Property[] }
  | { kind: "misplaced" | "own" | "unrecognised" }
);

/** Real fields elsewhere, which a message has only when it is a copy of a whole response. */
const RESPONSE_FIELDS = new Set(["id", "type", "model", "container", "context_management", "diagnostics"]);

/** Every field of the API is spelt like this, so no other name can be a new one. */
const API_NAME = /^[a-z][a-z\d_]*$/;

/** Explains an object's unknown fields. `missing` lacks what they account for, so a renamed field is one finding. */
export function explainFields(mismatch: FieldsMismatch): { strays: Stray[]; missing: string[] } {
  const { value, object } = mismatch;
  const taken = new Set<string | undefined>();
  const strays = propertiesOf(value)
    .filter(({ key }) => !object.rest && !object.fields.has(key))
    .map((property) => {
      const stray = explain(property, mismatch, taken);
      if (stray.kind === "renamed") taken.add(stray.to);
      return stray;
    });
  for (const stray of strays) {
    if (stray.kind === "moved") taken.add(stray.home.fills);
    if (stray.kind === "envelope") for (const { key } of stray.inner) taken.add(key);
  }
  const missing = object.required.filter((key) => get(value, key).kind === "absent" && !taken.has(key));
  const [to] = missing;
  const standIn = to !== undefined && missing.length === 1 ? standInFor(to, strays, mismatch) : undefined;
  if (!standIn || to === undefined) return { strays, missing };
  const renamed: Stray = { kind: "renamed", property: standIn.property, to, doubtful: true };
  return { strays: strays.map((stray) => (stray === standIn ? renamed : stray)), missing: [] };
}

function explain(property: Property, mismatch: FieldsMismatch, taken: Set<string | undefined>): Stray {
  const { key } = property;
  const { value, object } = mismatch;
  const foreign = foreignField(key);
  const leftover = object.fields.has("role") && RESPONSE_FIELDS.has(key) ? RESPONSE : leftoverOrigin(key);
  const isReal = fieldNames().has(key);
  const named = foreign?.to.find((each) => object.fields.has(each));
  const meant = named ?? (foreign || leftover || isReal ? undefined : nearMiss(key, object.fields.keys()));
  const isFree = meant !== undefined && !taken.has(meant) && !entryOf(value, meant);
  if (isFree)
    return {
      kind: "renamed",
      property,
      to: meant,
      origin: foreign?.origin,
      doubtful: suits(property, meant, mismatch) === false,
    };
  if (leftover) return { kind: "leftover", property, origin: leftover };
  if (foreign && (named || !isReal)) return { kind: "foreign", property, origin: foreign.origin, instead: named };
  if (object.name === "Metadata") return { kind: "foreign", property, origin: OPENAI, instead: "user_id" };
  if (isEnvelope(property, mismatch)) return { kind: "envelope", property, inner: propertiesOf(property.value) };
  const home = homeOf(key, mismatch);
  if (home) return { kind: "moved", property, home };
  if (isReal || meant || fieldNames().has(snakeCase(key)) || isInToolset(mismatch))
    return { kind: "misplaced", property };
  return { kind: isInMessage(mismatch) && !API_NAME.test(key) ? "own" : "unrecognised", property };
}

/** A toolset's date fixes its members and their settings, so nothing in its `configs` can be new. */
function isInToolset({ owners }: FieldsMismatch): boolean {
  return owners.some(({ shape }) => findToolType(shape.tags[0])?.toolset);
}

/** An object's own fields, wrapped once more: under its tag, or with one that it cannot do without. */
function isEnvelope({ key, value: inner }: Property, { value, object }: FieldsMismatch): boolean {
  if (inner.kind !== "object" || inner.open) return false;
  const keys = inner.properties.map((property) => property.key);
  const areOwn = keys.every((each) => object.fields.has(each) && get(value, each).kind === "absent");
  return areOwn && (object.tags.includes(key) || keys.some((each) => object.required.includes(each)));
}

/** The one unexplained field whose type suits the one missing field. */
function standInFor(key: string, strays: Stray[], mismatch: FieldsMismatch): Stray | undefined {
  const { name, fields } = mismatch.object;
  if (name === "Request" || fields.get(key)?.shape.literals) return undefined;
  const candidates = strays.filter(
    ({ kind, property }) => ["misplaced", "own", "unrecognised"].includes(kind) && suits(property, key, mismatch),
  );
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** Whether the value has a type that the field takes. Undefined when the text cannot tell. */
function suits({ value }: Property, key: string, { object }: FieldsMismatch): boolean | undefined {
  const type = typeOf(value);
  return type && object.fields.get(key)?.shape.types.includes(type);
}

function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

const fieldNames = lazy(() => new Set(allObjectShapes().flatMap(({ fields }) => [...fields.keys()])));
