import { type ObjectShape, objectShapeFor, type Shape, shapeOfRole } from "../../../catalog/request-shape";
import { perRequest } from "../../../request/per-request";
import type { Request } from "../../../request/request";
import { get, isUncertain, typeOf } from "../../../values/access";
import type { ArrayValue, ObjectValue, Property, Value } from "../../../values/value";
import { isPlaceholder } from "../../common/placeholder";

/** A place where a request departs from the request schema. */
export type Mismatch = ValueMismatch | TagMismatch | FieldsMismatch;

export interface ShapeContext {
  shape: Shape;
  /** The objects around the value, nearest first. */
  owners: Owner[];
  /** The array that holds the value as an item. */
  list?: ArrayValue;
}

export interface Owner {
  object: ObjectValue;
  shape: ObjectShape;
  property: Property;
}

/** `type`: the wrong JSON type. `value`: a string or number that is not among those allowed. */
interface ValueMismatch extends ShapeContext {
  kind: "type" | "value";
  value: Value;
}

/** The object's `type` or `role` is missing, or picks no branch of its union. */
export interface TagMismatch extends ShapeContext {
  kind: "tag";
  value: ObjectValue;
  tagKey: string;
}

/** The object has fields that its branch does not, or lacks required ones. */
export interface FieldsMismatch extends ShapeContext {
  kind: "fields";
  value: ObjectValue;
  object: ObjectShape;
}

/** Each takes many times the memory of the value that it is about. */
const MAX_MISMATCHES = 20_000;

/** The one walk that all shape rules share. It allocates nothing where the request fits. */
export const mismatchesOf: (request: Request) => Mismatch[] = perRequest(({ subject, root }) => {
  const found: Mismatch[] = [];
  visit(root, shapeOfRole(subject.role), found);
  return found.filter(({ value }) => !isPlaceholder(value));
});

function visit(value: Value, shape: Shape, found: Mismatch[]): void {
  const type = typeOf(value);
  if (type === undefined || shape.types.length === 0) return;
  if (!shape.types.includes(type)) found.push({ kind: "type", value, shape, owners: [] });
  else if (value.kind === "object") visitObject(value, shape, found);
  else if (value.kind === "array") visitItems(value, shape, found);
  else if (!isAllowed(value, shape)) found.push({ kind: "value", value, shape, owners: [] });
}

function isAllowed(value: Value, { literals, integer, minimum = -Infinity, maximum = Infinity }: Shape): boolean {
  if (value.kind === "string") return literals === undefined || literals.includes(value.value);
  if (value.kind !== "number") return true;
  return minimum <= value.value && value.value <= maximum && (!integer || Number.isInteger(value.value));
}

function visitItems(list: ArrayValue, { items }: Shape, found: Mismatch[]): void {
  if (!items) return;
  const before = found.length;
  for (const item of list.items) if (found.length < MAX_MISMATCHES) visit(item, items, found);
  if (found.length === before) return;
  for (const mismatch of found.slice(before)) if (mismatch.owners.length === 0) mismatch.list ??= list;
}

function visitObject(value: ObjectValue, shape: Shape, found: Mismatch[]): void {
  const object = objectShapeFor(shape, value);
  if (object) visitFields(value, shape, object, found);
  else if (shape.tagKey && !isUncertain(get(value, shape.tagKey)))
    found.push({ kind: "tag", value, shape, tagKey: shape.tagKey, owners: [] });
}

function visitFields(value: ObjectValue, shape: Shape, object: ObjectShape, found: Mismatch[]): void {
  let required = 0;
  let hasStray = false;
  for (const property of value.properties) {
    const field = object.fields.get(property.key);
    if (field?.required) required++;
    const below = field ? field.shape : object.rest;
    const before = found.length;
    if (below) visit(property.value, below, found);
    else hasStray = true;
    if (found.length === before) continue;
    for (const { owners } of found.slice(before)) owners.push({ object: value, shape: object, property });
  }
  if (hasStray || (required < object.required.length && !value.open))
    found.push({ kind: "fields", value, shape, object, owners: [] });
}
