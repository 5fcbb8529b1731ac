import { type ObjectShape, objectShapeFor } from "../../../catalog/request-shape";
import { get, typeOf } from "../../../values/access";
import { type DraftObject, type Edit, keep, set, unset } from "../../../values/edit";
import type { ObjectValue, Property } from "../../../values/value";
import { mergeEdits } from "../../common/drafts";
import { textBlock } from "../../common/fixes";
import type { FieldsMismatch } from "./walk";

/** Where a real field that stands in the wrong place belongs. */
export interface Home {
  /** As a message names it, such as `inside "tool_choice"`. */
  name: string;
  /** The field of the mismatched object that the move fills. */
  fills?: string;
  add(fields: DraftObject): Edit[];
}

const SCHEMA_KEYWORDS = new Set(["properties", "required", "additionalProperties", "$schema", "$defs", "definitions"]);
/** Too many objects have these for the name to say where one belongs. */
const COMMON_KEYS = new Set(["type", "name", "id", "content", "model"]);

export function homeOf(key: string, mismatch: FieldsMismatch): Home | undefined {
  const { value, object, list, owners } = mismatch;
  if (COMMON_KEYS.has(key)) return undefined;
  if (object.name === "Tool" && SCHEMA_KEYWORDS.has(key)) return schemaHome(value, key);
  if (object.fields.has("role") && key === "cache_control") return lastBlockHome(value);
  const [owner] = owners;
  const below = homeBelow(key, value, object);
  if (below || !owner || list) return below;
  if (owner.shape.fields.has(key) && get(owner.object, key).kind === "absent")
    return { name: `beside "${owner.property.key}"`, add: (fields) => mergeEdits(owner.object, fields) };
  const beside = homeBelow(key, owner.object, owner.shape);
  return beside && { ...beside, fills: undefined };
}

export function moveEdits(object: ObjectValue, properties: Property[], home: Home): Edit[] {
  const fields = Object.fromEntries(properties.map(({ key, value }) => [key, keep(value)]));
  return [...home.add(fields), ...properties.map(({ key }) => unset(object, key))];
}

function homeBelow(key: string, parent: ObjectValue, { fields }: ObjectShape): Home | undefined {
  for (const [field, { shape }] of fields) {
    const written = get(parent, field);
    const isNew = written.kind === "absent";
    if (!isNew && (written.kind !== "object" || get(written, key).kind !== "absent")) continue;
    const child = (isNew ? shape.objects : [objectShapeFor(shape, written)]).find((each) => each?.fields.has(key));
    if (child) return childHome(parent, field, isNew ? child.tags[0] : undefined);
  }
  return undefined;
}

function schemaHome(tool: ObjectValue, key: string): Home | undefined {
  const schema = get(tool, "input_schema");
  if (schema.kind === "absent") return childHome(tool, "input_schema", "object");
  const hasRoom = schema.kind === "object" && get(schema, key).kind === "absent";
  return hasRoom ? childHome(tool, "input_schema", undefined) : undefined;
}

function childHome(parent: ObjectValue, field: string, type: string | undefined): Home {
  return {
    name: `inside "${field}"`,
    fills: field,
    add: (fields) => mergeEdits(parent, { [field]: { type, ...fields } }),
  };
}

function lastBlockHome(message: ObjectValue): Home | undefined {
  const name = "on the message's last block";
  const content = get(message, "content");
  if (typeOf(content) === "string")
    return { name, add: (fields) => [set(message, "content", [{ ...textBlock(keep(content)), ...fields }])] };
  const last = content.kind === "array" ? content.items.at(-1) : undefined;
  return last?.kind === "object" ? { name, add: (fields) => mergeEdits(last, fields) } : undefined;
}
