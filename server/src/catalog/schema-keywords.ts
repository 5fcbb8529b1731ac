/** One keyword of JSON Schema 2020-12. */
export interface Keyword {
  holds: Holds;
  /**
   * What strict mode makes of it.
   * - `supported`: accepted, though `format`, `pattern`, `minItems`, `enum` and `const` only with some values.
   * - `tolerated`: constrains nothing, and no refusal is known.
   * - `doubtful`: on neither official list, or the docs and measurements disagree.
   * - `refused-on-objects`: seen to fail in the schema of an object, and to pass in others.
   * - `refused`: documented or seen to fail.
   */
  strict: "supported" | "tolerated" | "doubtful" | "refused-on-objects" | "refused";
  /** The one type that it says something about. `number` includes `integer`. */
  about: "object" | "array" | "string" | "number" | undefined;
  meaning: string;
}

/** The kind of value that a keyword takes. */
export type Holds =
  | "schema"
  | "schemaList"
  | "schemaMap"
  | "types"
  | "names"
  | "namesMap"
  | "list"
  | "string"
  | "number"
  | "count"
  | "boolean"
  | "any";

export const SCHEMA_TYPES: readonly string[] = ["string", "number", "integer", "boolean", "object", "array", "null"];

/** The keywords that hold named schemas for `$ref`. */
export const DEFINITION_KEYWORDS: readonly string[] = ["$defs", "definitions"];

export const STRICT_FORMATS: readonly string[] = [
  "date-time",
  "time",
  "date",
  "duration",
  "email",
  "hostname",
  "uri",
  "ipv4",
  "ipv6",
  "uuid",
];

/** The most that one request may hold, over all its strict schemas. */
export const STRICT_LIMITS = { tools: 20, optionalParameters: 24, unionParameters: 16 };

type Row = [name: string, holds: Holds, strict: Keyword["strict"], meaning: string];

const ANY_TYPE: Row[] = [
  ["type", "types", "supported", "The JSON type of the value, or a list of the types that it may have."],
  ["description", "string", "supported", "Tells the model what the value means and how to choose it."],
  ["enum", "list", "supported", "The only values that are allowed."],
  ["const", "any", "supported", "The one value that is allowed."],
  ["default", "any", "supported", "What your code assumes when the value is left out. The API does not fill it in."],
  ["title", "string", "supported", "A short label."],
  ["anyOf", "schemaList", "supported", "The value matches at least one of these schemas."],
  ["allOf", "schemaList", "supported", "The value matches all of these schemas."],
  ["oneOf", "schemaList", "refused", "The value matches exactly one of these schemas."],
  ["not", "schema", "refused", "The value does not match this schema."],
  ["if", "schema", "refused-on-objects", "Decides whether `then` or `else` applies."],
  ["then", "schema", "refused-on-objects", "Applies when the value matches `if`."],
  ["else", "schema", "refused-on-objects", "Applies when the value does not match `if`."],
  ["$ref", "string", "supported", "Uses another schema here, such as `#/$defs/Address`."],
  ["$defs", "schemaMap", "supported", "Named schemas for `$ref` to point to."],
  ["definitions", "schemaMap", "supported", "The older name of `$defs`."],
  ["$schema", "string", "tolerated", "Names the JSON Schema dialect."],
  ["$id", "string", "tolerated", "The URI by which other schemas know this one."],
  ["$comment", "string", "refused-on-objects", "A note for whoever maintains the schema."],
  ["$anchor", "string", "doubtful", "A name that `$ref` can point to as `#name`."],
  ["$dynamicAnchor", "string", "doubtful", "A name that `$dynamicRef` can point to."],
  ["$dynamicRef", "string", "doubtful", "A reference that an extending schema may redirect."],
  ["examples", "list", "tolerated", "Sample values."],
  ["deprecated", "boolean", "tolerated", "The value should no longer be used."],
  ["readOnly", "boolean", "tolerated", "The value is only ever read."],
  ["writeOnly", "boolean", "tolerated", "The value is only ever written."],
];

const OBJECT: Row[] = [
  ["properties", "schemaMap", "supported", "The schema of each key."],
  ["required", "names", "supported", "The keys that must be present."],
  ["additionalProperties", "schema", "supported", "The schema of keys that are not listed; `false` forbids them."],
  ["patternProperties", "schemaMap", "refused", "The schemas of keys that match regular expressions."],
  ["minProperties", "count", "refused", "The fewest keys."],
  ["maxProperties", "count", "refused", "The most keys."],
  ["propertyNames", "schema", "refused", "A schema that every key matches."],
  ["dependentRequired", "namesMap", "refused", "Keys that must be present when another one is."],
  ["dependentSchemas", "schemaMap", "doubtful", "Schemas that apply when a key is present."],
  ["unevaluatedProperties", "schema", "refused", "The schema of keys that no other keyword covers."],
];

const ARRAY: Row[] = [
  ["items", "schema", "supported", "The schema of every item."],
  ["minItems", "count", "supported", "The fewest items."],
  ["maxItems", "count", "refused", "The most items."],
  ["uniqueItems", "boolean", "refused", "No item occurs twice."],
  ["prefixItems", "schemaList", "refused", "The schemas of the first items, by position."],
  ["contains", "schema", "refused", "At least one item matches this schema."],
  ["minContains", "count", "refused", "The fewest items that match `contains`."],
  ["maxContains", "count", "refused", "The most items that match `contains`."],
  ["unevaluatedItems", "schema", "doubtful", "The schema of items that no other keyword covers."],
];

const STRING: Row[] = [
  ["format", "string", "supported", "A well-known kind of string, such as `date` or `email`."],
  ["pattern", "string", "supported", "A regular expression that the string matches."],
  ["minLength", "count", "doubtful", "The fewest characters."],
  ["maxLength", "count", "doubtful", "The most characters."],
  ["contentEncoding", "string", "doubtful", "How bytes are written in the string, such as `base64`."],
  ["contentMediaType", "string", "doubtful", "The media type of what the string holds."],
  ["contentSchema", "schema", "doubtful", "The schema of what the string holds."],
];

const NUMBER: Row[] = [
  ["minimum", "number", "refused", "The lowest value."],
  ["maximum", "number", "refused", "The highest value."],
  ["exclusiveMinimum", "number", "refused", "The value is above this."],
  ["exclusiveMaximum", "number", "refused", "The value is below this."],
  ["multipleOf", "number", "refused", "The value is a multiple of this."],
];

/** By name, the commonest first within each type. */
export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map([
  ...entries(ANY_TYPE, undefined),
  ...entries(OBJECT, "object"),
  ...entries(ARRAY, "array"),
  ...entries(STRING, "string"),
  ...entries(NUMBER, "number"),
]);

function entries(rows: Row[], about: Keyword["about"]): [string, Keyword][] {
  return rows.map(([name, holds, strict, meaning]) => [name, { holds, strict, about, meaning }]);
}
