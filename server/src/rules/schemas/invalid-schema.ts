import { type Holds, KEYWORDS, SCHEMA_TYPES } from "../../catalog/schema-keywords";
import validateMetaSchema from "../../generated/meta-schema";
import type { Schema, Subschema } from "../../request/schema/schema";
import type { Level } from "../../request/settings";
import { isKnown, stringAt } from "../../values/access";
import { toPartialJson } from "../../values/json";
import type { Property, Value } from "../../values/value";
import { DEFINE_TOOLS_DOCS, withParameters, withSchema } from "../common/tool-examples";
import type { Rule } from "../rule";
import { keywordFault } from "./support/keyword-faults";
import { notASchemaFault } from "./support/not-a-schema";

const DAYS = { description: "How many days to cover." };

/** Strings whose form the meta-schema restricts. */
const IDENTIFIERS = new Set(["$id", "$anchor", "$dynamicAnchor"]);

/** Longer lists go to the meta-schema, which finds repeats in linear time. */
const SHORT_LIST = 50;

export const invalidSchema: Rule = {
  id: "invalid-schema",
  level: "error",
  summary: "A schema is not valid JSON Schema 2020-12.",
  why: `The API checks each \`input_schema\` against the 2020-12 meta-schema, and does not say where it failed. The usual
causes are other dialects and languages: \`"required": true\` on a property, type names such as \`int\` or \`OBJECT\`, a list
in \`items\`, a boolean \`exclusiveMinimum\`, and nulls left by a serialiser.

It is a warning when \`$schema\` names another dialect, for a null \`properties\` or \`required\` at the root (which the SDK's
types allow), and in an output format for anything but \`type\` and \`items\`.`,
  apiErrors: ["JSON schema is invalid. It must match JSON Schema draft 2020-12"],
  source: DEFINE_TOOLS_DOCS,
  example: {
    bad: withParameters({ days: { type: "int", ...DAYS, required: true } }),
    good: withSchema({ type: "object", properties: { days: { type: "integer", ...DAYS } }, required: ["days"] }),
  },
  schema(schema, _request, report) {
    for (const subschema of schema.subschemas) {
      const { value } = subschema;
      if (value.kind === "object") {
        for (const property of value.properties)
          if (breaksMetaSchema(property) && !isExempt(property, subschema, schema))
            report({ ...keywordFault(property, subschema, schema.root), level: levelOf(schema, subschema, property) });
      } else if (isKnown(value) && value.kind !== "boolean") {
        report({ ...notASchemaFault(subschema), level: levelOf(schema, subschema) });
      }
    }
  },
};

/** The root's `type` has a rule of its own, and the SDK's helpers write nulls there that the user cannot change. */
function isExempt({ key, value }: Property, { parent }: Subschema, { tool }: Schema): boolean {
  return tool !== undefined && !parent && (key === "type" || value.derived === true);
}

function levelOf({ root, tool }: Schema, { parent }: Subschema, property?: Property): Level {
  if (!(stringAt(root, "$schema") ?? "2020-12").includes("2020-12")) return "warning";
  if (!tool) return property?.key === "type" || property?.key === "items" ? "error" : "warning";
  const typedAsNullable = !parent && (property?.key === "properties" || property?.key === "required");
  return typedAsNullable && property.value.kind === "null" ? "warning" : "error";
}

/** Each keyword is judged alone, without the subschemas in it, so that a fault has one exact place. */
function breaksMetaSchema({ key, value }: Property): boolean {
  const holds = KEYWORDS.get(key)?.holds;
  if (!isKnown(value) || isPlainlyValid(key, holds, value)) return false;
  if (value.kind === "array" && value.items.length > 0 && !value.items.some(isKnown)) return false;
  const json = toPartialJson(value, () => undefined);
  return !validateMetaSchema({ [key]: json });
}

/** Spares the meta-schema what nearly every schema consists of. */
function isPlainlyValid(key: string, holds: Holds | undefined, value: Value): boolean {
  switch (holds) {
    case "types":
      return value.kind === "string" && SCHEMA_TYPES.includes(value.value);
    case "string":
      return value.kind === "string" && !IDENTIFIERS.has(key);
    case "schema":
      return value.kind === "object" || value.kind === "boolean";
    case "schemaMap":
      return value.kind === "object";
    case "schemaList":
      return value.kind === "array" && value.items.length > 0;
    case "names":
      return value.kind === "array" && value.items.length < SHORT_LIST && value.items.every(isNewName);
    case "list":
      return value.kind === "array";
    case "number":
    case "boolean":
      return value.kind === holds && key !== "multipleOf";
    default:
      return holds === "any";
  }
}

function isNewName(item: Value, index: number, items: Value[]): boolean {
  return (
    item.kind === "string" && items.findIndex((each) => each.kind === "string" && each.value === item.value) === index
  );
}
