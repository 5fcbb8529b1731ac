import { type Holds, KEYWORDS, SCHEMA_TYPES } from "../../../catalog/schema-keywords";
import type { Subschema } from "../../../request/schema/schema";
import { propertyOf } from "../../../values/access";
import { type Draft, type DraftObject, Kept, keep, remove, rename, replace } from "../../../values/edit";
import { toJson } from "../../../values/json";
import type { ArrayValue, Property, Value } from "../../../values/value";
import { isDraftObject } from "../../common/fixes";
import { hasInvalidKey } from "../../common/names";
import type { Fault, Fix } from "../../rule";
import { quote, quoteList } from "../../wording";
import { coerce } from "./coerce";
import { draftOf, type Rewrite, rewriteFix, without } from "./drafts";
import { describeInstead, rewriteChildren } from "./rewrites";
import { schemaForTypeName, schemaForTypeNames } from "./type-names";

const EXPECTED: Record<Holds, string> = {
  schema: "a schema (an object)",
  schemaList: "a list of one or more schemas",
  schemaMap: "an object with a schema under each key",
  types: "a type name or a list of different ones",
  names: "a list of different property names",
  namesMap: "an object with a list of property names under each key",
  list: "a list",
  string: "a string",
  number: "a number",
  count: "a whole number, zero or more",
  boolean: "true or false",
  any: "a JSON value",
};

/** Explains and repairs a keyword that the meta-schema has refused. */
export function keywordFault(property: Property, { value: schema }: Subschema, root: Value): Fault {
  return { covers: [property], ...diagnose(property, schema, root) };
}

function diagnose(property: Property, schema: Value, root: Value): Fault {
  const { key, value } = property;
  const names = key === "type" && (value.kind === "string" || value.kind === "array") ? toJson(value) : undefined;
  if (names !== undefined) return typeFault(property, [names].flat().map(String), schema);
  if (key === "required" && value.kind === "boolean")
    return {
      at: property,
      message: `"required": ${value.value} is not valid here. List the required keys in the parent object's "required".`,
      fixes: () =>
        hasInvalidKey(root) ? [] : rewriteFix('Turn the "required" flags into lists', "safe", root, hoistRequired),
    };
  if (key === "items" && value.kind === "array") return tupleFault(property, value, schema);
  if (/^exclusiveM(in|ax)imum$/.test(key) && value.kind === "boolean") return boundFault(property, value.value, schema);
  return { at: value, message: mismatchMessage(property), fixes: () => mismatchFixes(property, schema) };
}

function typeFault({ value }: Property, names: string[], schema: Value): Fault {
  const meant = schemaForTypeNames(names);
  const wrong = names.find((name) => !SCHEMA_TYPES.includes(name));
  const problem =
    wrong === undefined ? `"type" must be ${EXPECTED.types}` : `${quote(wrong)} is not a JSON Schema type`;
  if (!meant)
    return {
      at: value,
      message: `${problem}. Use ${quoteList(SCHEMA_TYPES)}.`,
      fixes: () => describeKeywordFix("type", schema),
    };
  const type = JSON.stringify(meant.type);
  const title = meant.type ? `Change the type to ${type}` : 'Remove "type"';
  return {
    at: value,
    message: `${problem}. ${meant.type ? `Use ${type}` : 'Leave "type" out to allow any value'}.`,
    fixes: () => rewriteFix(title, "safe", schema, (draft) => ({ ...meant, ...draft, type: meant.type })),
  };
}

/** All at once, since an object's own flag stands where the list for its properties belongs. */
const hoistRequired: Rewrite = (schema) => {
  const entries = isDraftObject(schema.properties) ? Object.entries(schema.properties) : [];
  const flagged = entries.flatMap(([key, each]) => (isDraftObject(each) && each.required === true ? [key] : []));
  const own = typeof schema.required === "boolean" ? undefined : schema.required;
  if (own instanceof Kept) return schema;
  const required = flagged.length > 0 ? [...new Set([own ?? [], flagged].flat())] : own;
  return { ...rewriteChildren(schema, hoistRequired), required };
};

function tupleFault(property: Property, list: ArrayValue, schema: Value): Fault {
  const [only] = list.items.length === 1 ? list.items : [];
  const rest = propertyOf(schema, "additionalItems");
  const edits = [rename(property, "prefixItems"), ...(rest ? [rename(rest, "items")] : [])];
  const asTuple: Fix = { title: 'Rename "items" to "prefixItems"', safety: "safe", edits };
  return {
    at: property,
    message: '"items" takes one schema for all items, not a list. For a tuple, use "prefixItems".',
    fixes: () => {
      if (list.items.length === 0 || propertyOf(schema, "prefixItems")) return mismatchFixes(property, schema);
      if (!only || rest) return [asTuple];
      return [
        { title: "Use the schema for every item", safety: "unsafe", edits: [replace(list, keep(only))] },
        asTuple,
      ];
    },
  };
}

function boundFault(property: Property, exclusive: boolean, schema: Value): Fault {
  const { key } = property;
  const bound = key === "exclusiveMinimum" ? "minimum" : "maximum";
  const inclusive = propertyOf(schema, bound);
  const title = `Put the bound in ${quote(key)}`;
  return {
    at: property.value,
    message: `${quote(key)} is the bound itself, not a switch on ${quote(bound)}. Give it the number.`,
    covers: inclusive ? [property, inclusive] : [property],
    fixes: () =>
      exclusive && inclusive
        ? [{ title, safety: "safe", edits: [remove(property), rename(inclusive, key)] }]
        : [deletion(property)],
  };
}

function mismatchMessage({ key, value }: Property): string {
  const holds = KEYWORDS.get(key)?.holds;
  if (value.kind === "null") return `${quote(key)} cannot be null. Leave it out.`;
  if (key === "$id" && value.kind === "string")
    return '"$id" cannot have a fragment after "#". Leave it out, or use "$anchor".';
  if (key === "multipleOf") return '"multipleOf" must be a number above zero.';
  if (!holds || holds === value.kind)
    return `This value of ${quote(key)} is not valid in JSON Schema 2020-12. Leave it out.`;
  return `${quote(key)} must be ${EXPECTED[holds]}.`;
}

function mismatchFixes(property: Property, schema: Value): Fix[] {
  const { key, value } = property;
  const draft = draftOf(value);
  const isEmpty = draft === null || ((isDraftObject(draft) || Array.isArray(draft)) && Object.keys(draft).length === 0);
  const meant = meantValue(KEYWORDS.get(key)?.holds, value, draft);
  if (key === "properties" && isEmpty)
    return [{ title: "Use an empty object", safety: "safe", edits: [replace(value, {})] }];
  if (isEmpty) return [deletion(property)];
  if (meant !== undefined)
    return rewriteFix(`Correct ${quote(key)}`, "unsafe", schema, (each) => ({ ...each, [key]: meant }));
  if (key === "$id") return [{ ...deletion(property), safety: "unsafe" }];
  return describeKeywordFix(key, schema);
}

function describeKeywordFix(key: string, schema: Value): Fix[] {
  return rewriteFix(`Move ${quote(key)} into the description`, "unsafe", schema, (each) =>
    describeInstead(each, [key]),
  );
}

function meantValue(holds: Holds | undefined, value: Value, draft: Draft): Draft | undefined {
  switch (holds) {
    case "schema":
      return coerce(value, "boolean") ?? (typeof draft === "string" ? schemaForTypeName(draft) : undefined);
    case "schemaList":
      return isDraftObject(draft) ? [draft] : undefined;
    case "schemaMap":
      return Array.isArray(draft) ? mapByName(draft) : undefined;
    case "names": {
      const names =
        typeof draft === "string" ? draft.split(/\s*,\s*/) : isDraftObject(draft) ? Object.values(draft) : draft;
      return Array.isArray(names) && names.every((name) => typeof name === "string") ? [...new Set(names)] : undefined;
    }
    case "list":
      if (typeof draft === "string") return draft.split(/\s*[,|]\s*/);
      return isDraftObject(draft) ? Object.values(draft).filter((each) => each !== undefined) : [draft];
    case "count":
      return typeof draft === "string" && /^\d+$/.test(draft) ? Number(draft) : undefined;
    default:
      return coerce(value, holds);
  }
}

/** Parameters written as a list of `{ name, type }`. */
function mapByName(list: Draft[]): DraftObject | undefined {
  const entries = list.flatMap((each) =>
    isDraftObject(each) && typeof each.name === "string" ? [[each.name, without(each, ["name"])] as const] : [],
  );
  return entries.length === list.length ? Object.fromEntries(entries) : undefined;
}

function deletion(property: Property): Fix {
  return { title: `Remove ${quote(property.key)}`, safety: "safe", edits: [remove(property)] };
}
