import type { Subschema } from "../../../request/schema/schema";
import { isGap, stringAt, typeOf } from "../../../values/access";
import type { Property, Value } from "../../../values/value";
import type { Fix } from "../../rule";
import { draftOf, rewriteFix } from "../../schemas/support/drafts";
import { describeUnsupported } from "./conform";
import { type Objection, objectionToKeyword, objectionToValue, VALUE_DEPENDENT } from "./subset";

export interface Objected extends Objection {
  property: Property;
  /** The refusal is certain, and the keyword is surely sent. */
  sure: boolean;
}

/** The keywords of a subschema that strict mode objects to in one of these ways. */
export function objectionsIn({ value: schema }: Subschema, ...kinds: Objection["kind"][]): Objected[] {
  const found: Objected[] = [];
  if (schema.kind !== "object") return found;
  const type = stringAt(schema, "type");
  for (const property of schema.properties) {
    const { key, value } = property;
    const objection =
      (VALUE_DEPENDENT.has(key) && objectionToValue(key, draftOf(value))) || objectionToKeyword(key, type);
    if (!objection || !kinds.includes(objection.kind) || isGap(value)) continue;
    // A value that we cannot see may be undefined, and then the keyword is not sent.
    found.push({ ...objection, property, sure: objection.certain && typeOf(value) !== undefined });
  }
  return found;
}

/** One fix for all of a schema's constraints, since they share its description. */
export function describingFix(schema: Value): Fix[] {
  const title = "Move the unsupported constraints into the description (they are no longer enforced)";
  return rewriteFix(title, "unsafe", schema, describeUnsupported);
}
