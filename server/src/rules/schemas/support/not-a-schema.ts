import { SCHEMA_TYPES } from "../../../catalog/schema-keywords";
import type { Subschema } from "../../../request/schema/schema";
import { get, stringAt } from "../../../values/access";
import { type Draft, keep, replace } from "../../../values/edit";
import type { Value } from "../../../values/value";
import { isDraftObject } from "../../common/fixes";
import type { Fault } from "../../rule";
import { quote } from "../../wording";
import { type Rewrite, rewriteFix, without } from "./drafts";
import { mergeSchemas } from "./rewrites";
import { schemaForTypeName } from "./type-names";

/** Explains and repairs a string, number, list or null that stands where a schema belongs. */
export function notASchemaFault({ value, parent, keyword, entry }: Subschema): Fault {
  if (parent && entry && keyword === "properties") {
    const parameters = get(parent.value, "properties");
    if (
      entry.key === "type" &&
      stringAt(parameters, "type") === "object" &&
      get(parameters, "properties").kind === "object"
    )
      return {
        at: entry,
        message: '"properties" holds a whole schema. It takes the parameters themselves, each under its name.',
        covers: [parent.value],
        fixes: () => rewriteFix("Unwrap the inner schema", "unsafe", parent.value, unwrap),
      };
    if (entry.key === "required" && value.kind === "array")
      return {
        at: entry,
        message: '"required" is inside "properties", where it counts as a parameter. Move it up one level.',
        fixes: () => rewriteFix('Move "required" out of "properties"', "safe", parent.value, liftRequired),
      };
  }
  const named = value.kind === "string" ? schemaForTypeName(value.value) : undefined;
  const subject = entry ? quote(entry.key) : `Each entry of "${keyword}"`;
  return {
    at: value,
    message: `${subject} must be a schema, such as ${JSON.stringify(named ?? { type: "string" })}.`,
    fixes: () => [
      {
        title: "Turn it into a schema",
        safety: named ? "safe" : "unsafe",
        edits: [replace(value, named ?? schemaAround(value))],
      },
    ],
  };
}

const unwrap: Rewrite = (schema) =>
  isDraftObject(schema.properties) ? mergeSchemas(without(schema, ["properties"]), schema.properties) : schema;

const liftRequired: Rewrite = (schema) => {
  if (!isDraftObject(schema.properties)) return schema;
  const { required, ...properties } = schema.properties;
  return mergeSchemas({ ...schema, properties }, { required });
};

function schemaAround(value: Value): Draft {
  if (value.kind === "null") return {};
  if (value.kind === "string") return { type: "string", description: keep(value) };
  if (value.kind !== "array") return { type: "number", default: keep(value) };
  const [first] = value.items;
  if (first?.kind === "object")
    return value.items.length > 1 ? { anyOf: keep(value) } : { type: "array", items: keep(first) };
  if (!first) return { type: "array" };
  return value.items.every((item) => item.kind === "string" && SCHEMA_TYPES.includes(item.value))
    ? { type: keep(value) }
    : { enum: keep(value) };
}
