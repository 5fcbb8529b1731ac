import { KEYWORDS, SCHEMA_TYPES } from "../../catalog/schema-keywords";
import { get, getPath, isGap, isKnown, textsIn } from "../../values/access";
import type { Property, Value } from "../../values/value";
import { mayBeCustom, type Tool } from "../tools";

/** A JSON Schema of the user's: a tool's `input_schema`, or an output format. */
export interface Schema {
  root: Value;
  /** The strict subset surely applies. */
  strict: boolean;
  /** Undefined for an output format. */
  tool: Tool | undefined;
  /** The root and all that it holds, parents first. References are not followed. */
  subschemas: Subschema[];
}

/** A place where a schema belongs. What stands there may be unknown, or no schema at all. */
export interface Subschema {
  value: Value;
  parent: Subschema | undefined;
  /** The parent's keyword that holds it. */
  keyword: string | undefined;
  /** Its entry in `properties`, `$defs` or another map of schemas. */
  entry: Property | undefined;
}

export function schemasOf(tools: Tool[], body: Value): Schema[] {
  const schemas: Schema[] = [];
  const add = (root: Value, strict: boolean, tool?: Tool): void => {
    if (root.kind === "object") schemas.push({ root, strict, tool, subschemas: subschemasOf(root) });
  };
  for (const tool of tools) if (mayBeCustom(tool)) add(get(tool.value, "input_schema"), tool.strict === true, tool);
  add(getPath(body, "output_config", "format", "schema"), true);
  add(getPath(body, "output_format", "schema"), true);
  return schemas;
}

export const COMBINATORS = ["anyOf", "oneOf", "allOf"];

export function subschemasOf(root: Value): Subschema[] {
  const found: Subschema[] = [{ value: root, parent: undefined, keyword: undefined, entry: undefined }];
  // The list grows while it is read.
  for (const parent of found) addChildren(parent, found);
  return found;
}

/** The type names that a schema surely lists. */
export function typesOf(schema: Value): string[] {
  const type = get(schema, "type");
  return type.kind === "string" ? [type.value] : textsIn(type);
}

/** False only when the schema's `type` surely rules the value out. */
export function fitsType(value: Value, schema: Value): boolean {
  const type = get(schema, "type");
  if (!isKnown(value)) return true;
  const fits = (name: Value): boolean => {
    if (name.kind !== "string" || name.value === value.kind) return true;
    if (name.value === "integer") return value.kind === "number" && Number.isInteger(value.value);
    return !SCHEMA_TYPES.includes(name.value);
  };
  return type.kind === "array" ? type.items.some(fits) : fits(type);
}

/** The keys that a schema surely requires. */
export function requiredKeysOf(schema: Value): string[] {
  return textsIn(get(schema, "required"));
}

function addChildren(parent: Subschema, found: Subschema[]): void {
  if (parent.value.kind !== "object") return;
  for (const { key: keyword, value } of parent.value.properties) {
    if (value.kind === "string") continue;
    const holds = KEYWORDS.get(keyword)?.holds;
    if (holds === "schemaMap" && value.kind === "object") {
      for (const entry of value.properties)
        if (!isGap(entry.value)) found.push({ value: entry.value, parent, keyword, entry });
    } else if (value.kind === "array" && (holds === "schemaList" || keyword === "items")) {
      for (const item of value.items) found.push({ value: item, parent, keyword, entry: undefined });
    } else if (holds === "schema" && value.kind === "object") {
      found.push({ value, parent, keyword, entry: undefined });
    }
  }
}
