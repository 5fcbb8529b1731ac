import { SCHEMA_TYPES, STRICT_FORMATS } from "../../../catalog/schema-keywords";
import type { JsonObject } from "../../../values/value";
import { nearMiss } from "../../wording";

/** What programming languages and other schema dialects call each type. */
const ALIASES: [RegExp, JsonObject][] = [
  [/^(u?int\d*|[iu]\d+|long|short|bigint)$/, { type: "integer" }],
  [/^(float\d*|f\d+|double|decimal|num|numeric|real)$/, { type: "number" }],
  [/^(str|text|char|enum|file|path|bytes|binary)$/, { type: "string" }],
  [/^bool$/, { type: "boolean" }],
  [/^(dict|dictionary|map|hash|json|obj|record|struct)([<[].*)?$/, { type: "object" }],
  [/^(list|tuple|set|arr|slice)$/, { type: "array" }],
  [/^(none|nonetype|nil|void|undefined)$/, { type: "null" }],
  [/^(datetime|timestamp)$/, { type: "string", format: "date-time" }],
  [/^url$/, { type: "string", format: "uri" }],
  [/^(any|unknown|mixed|\*|type_unspecified|)$/, {}],
];

const LONGEST_NAME = 60;

/** The schema that a type name such as `int`, `OBJECT`, `string[]` or `str | None` stands for. */
export function schemaForTypeName(written: string): JsonObject | undefined {
  const name = written.trim().toLowerCase();
  if (name.length > LONGEST_NAME) return undefined;
  const alias = ALIASES.find(([names]) => names.test(name))?.[1];
  if (alias) return alias;
  if (STRICT_FORMATS.includes(name)) return { type: "string", format: name };
  const item = /^(?:list|array|set)[<[](.+)[>\]]$|^([^|]+)\[\]$/.exec(name);
  if (item) return { type: "array", items: schemaForTypeName(item[1] ?? item[2] ?? "") ?? {} };
  const members = name.replace(/^optional\[(.+)\]$|^(.+)\?$/, "$1$2|null").split(/[|,]| or /);
  if (members.length > 1) return schemaForTypeNames(members);
  const type = nearMiss(name, SCHEMA_TYPES);
  return type === undefined ? undefined : { type };
}

export function schemaForTypeNames(names: string[]): JsonObject | undefined {
  const members = names.map(schemaForTypeName);
  if (!members.every((member) => member !== undefined)) return undefined;
  const types = [...new Set(members.flatMap(({ type }) => type ?? []))];
  if (members.length === 0 || members.some(({ type }) => type === undefined)) return {};
  return Object.assign({}, ...members, { type: types.length > 1 ? types : types[0] });
}
