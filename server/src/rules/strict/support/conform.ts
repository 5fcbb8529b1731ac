import { KEYWORDS } from "../../../catalog/schema-keywords";
import { recursiveRef, resolveRef } from "../../../request/schema/refs";
import { type Subschema, subschemasOf, typesOf } from "../../../request/schema/schema";
import type { Tool } from "../../../request/tools";
import { get, isKnown, stringAt, UNKNOWN } from "../../../values/access";
import { type Draft, type DraftObject, type Edit, Kept, set } from "../../../values/edit";
import type { Value } from "../../../values/value";
import { isDraftObject } from "../../common/fixes";
import { draftOf, type Rewrite, rewriteEdits, without } from "../../schemas/support/drafts";
import {
  describeInstead,
  impliedType,
  isClosed,
  mergeAllOf,
  mergeSchemas,
  rewriteChildren,
} from "../../schemas/support/rewrites";
import { CLASHING_SIBLINGS, DEFINITION_REF, objectionToKeyword, objectionToValue, TYPING_KEYWORDS } from "./subset";

const MAY_BE_COMPUTED = ["description", "title", "default", "enum", "const", "required"];

/** Sets `strict: true` and makes the schema conform. Ask `canConform` first. */
export function makeStrict(tool: Tool): Edit[] {
  const edits = rewriteEdits(get(tool.value, "input_schema"), conform);
  return tool.strict ? edits : [...edits, set(tool.value, "strict", true)];
}

/** A conforming copy of a schema, with its dropped constraints in the descriptions. Ask `canConform` first. */
export function strictCopy(root: Value): Draft {
  const draft = draftOf(root);
  return isDraftObject(draft) ? conform(draft) : draft;
}

/** All that matters of the schema is written out, and it has no recursion, unusable reference or free-form object. */
export function canConform(root: Value): boolean {
  const subschemas = subschemasOf(root);
  const fits = (subschema: Subschema): boolean => {
    const { value } = subschema;
    if (value.kind !== "object" || value.derived || isFreeForm(subschema)) return false;
    const ref = stringAt(value, "$ref");
    return ref === undefined || (DEFINITION_REF.test(ref) && isKnown(resolveRef(root, ref)));
  };
  return subschemas.every(fits) && isSettled(strictCopy(root)) && !recursiveRef(root, subschemas);
}

/** A nested object that lists no keys and is not closed. Closing it would leave only `{}`. */
export function isFreeForm({ value, parent }: Subschema): boolean {
  if (!parent || !typesOf(value).includes("object")) return false;
  return get(value, "properties").kind === "absent" && !isClosed(value);
}

export const nullableToUnion: Rewrite = (schema) => {
  const { nullable, ...rest } = schema;
  if (nullable !== true) return nullable === false ? rest : schema;
  if (Array.isArray(rest.anyOf)) return { ...rest, anyOf: [...rest.anyOf, { type: "null" }] };
  if (rest.$ref !== undefined) return { ...without(rest, ["$ref"]), anyOf: [{ $ref: rest.$ref }, { type: "null" }] };
  if (Array.isArray(rest.enum)) return { ...without(rest, ["type"]), enum: [...new Set([...rest.enum, null])] };
  const types = typeof rest.type === "string" ? [rest.type] : rest.type;
  return Array.isArray(types) ? { ...rest, type: [...new Set([...types, "null"])] } : schema;
};

export const oneOfToAnyOf: Rewrite = (schema) => {
  const { oneOf, ...rest } = schema;
  return oneOf === undefined || rest.anyOf !== undefined ? schema : { ...rest, anyOf: oneOf };
};

export const describeUnsupported: Rewrite = (schema) => {
  const keys = unsupportedKeys(schema);
  // These two have a rewrite that keeps them enforced.
  const mendable = oneOfToAnyOf(nullableToUnion(schema));
  const described = describeInstead(
    schema,
    keys.filter((key) => key in mendable),
  );
  const lowered = objectionToValue("minItems", schema.minItems) && !("minItems" in described);
  return lowered ? { ...described, minItems: 1 } : described;
};

/** A reference takes no siblings, and what it points to already has a type. */
export const pushSiblingsDown: Rewrite = (schema) => {
  const keys = CLASHING_SIBLINGS.filter((key) => key in schema);
  if (keys.length === 0 || !Array.isArray(schema.anyOf)) return schema;
  const shared = Object.fromEntries(keys.map((key) => [key, schema[key]]));
  const takes = (branch: DraftObject): boolean =>
    !("$ref" in branch) && (branch.type === undefined || branch.type === (schema.type ?? "object"));
  const anyOf = schema.anyOf.map((each) => (isDraftObject(each) && takes(each) ? mergeSchemas(shared, each) : each));
  return { ...without(schema, keys), anyOf };
};

export const closeObject: Rewrite = (schema) => {
  if (![schema.type].flat().includes("object")) return schema;
  const described = describeInstead(schema, isDraftObject(schema.additionalProperties) ? ["additionalProperties"] : []);
  return { ...described, additionalProperties: false };
};

const addType: Rewrite = (schema) =>
  TYPING_KEYWORDS.some((key) => key in schema) ? schema : { type: impliedType(Object.keys(schema)), ...schema };

const mergeInlineAllOf: Rewrite = (schema) => mergeAllOf(schema, UNKNOWN);

const dropTypeListBesideEnum: Rewrite = (schema) =>
  Array.isArray(schema.type) && Array.isArray(schema.enum) ? without(schema, ["type"]) : schema;

const REWRITES = [
  mergeInlineAllOf,
  addType,
  oneOfToAnyOf,
  nullableToUnion,
  describeUnsupported,
  dropTypeListBesideEnum,
  pushSiblingsDown,
  addType,
  closeObject,
];

function conform(schema: DraftObject): DraftObject {
  const rewritten = REWRITES.reduce((current, rewrite) => rewrite(current), schema);
  return rewriteChildren(rewritten, conform);
}

function unsupportedKeys(schema: DraftObject): string[] {
  return Object.keys(schema).filter(
    (key) => objectionToKeyword(key, schema.type) ?? objectionToValue(key, schema[key]),
  );
}

/** Nothing unsupported had to stay, and what is computed cannot matter to strict mode. */
function isSettled(schema: Draft | undefined): boolean {
  if (!isDraftObject(schema) || unsupportedKeys(schema).length > 0) return false;
  if (Array.isArray(schema.allOf) && (schema.allOf.length > 1 || "type" in schema)) return false;
  if ("anyOf" in schema && "$defs" in schema) return false;
  return Object.entries(schema).every(([key, held]) => {
    const holds = KEYWORDS.get(key)?.holds;
    if (held instanceof Kept) return MAY_BE_COMPUTED.includes(key);
    if (holds === "schemaMap" || holds === "schemaList") return Object.values(held ?? {}).every(isSettled);
    return key !== "items" || isSettled(held);
  });
}
