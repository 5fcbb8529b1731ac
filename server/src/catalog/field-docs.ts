import docs from "../../../schemas/field-docs.json";
import type { ObjectShape } from "./request-shape";

interface ObjectDocs {
  about?: string;
  fields?: Record<string, string>;
}

const OBJECTS: Record<string, ObjectDocs> = docs.objects;

/** Markdown on what an object with this `type` or `role` is for. */
export function objectDoc(object: ObjectShape): string | undefined {
  return docsOf(object)?.about;
}

export function fieldDoc(object: ObjectShape | undefined, key: string): string | undefined {
  return lookUp((object && docsOf(object)?.fields) ?? {}, key) ?? lookUp(docs.sharedFields, key);
}

/** The fields of an object that have a description of their own, the most used first. */
export function describedFields(object: ObjectShape): string[] {
  return Object.keys(docsOf(object)?.fields ?? {});
}

function docsOf({ name }: ObjectShape): ObjectDocs | undefined {
  return lookUp(OBJECTS, name.replace(/_?\d{8}$/, ""));
}

function lookUp<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
