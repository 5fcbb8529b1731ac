import { type DraftObject, type Edit, replace } from "../../../values/edit";
import type { ObjectValue } from "../../../values/value";
import { fixWith } from "../../common/fixes";
import type { Fix } from "../../rule";

/** Something in another API's format, and the way to Claude's. */
export interface Conversion extends Converted {
  origin: string;
}

export interface Converted {
  /** Claude's form, for a message: `a "tool_use" block`. */
  instead: string;
  /** Undefined when too little of it is known to rewrite it. */
  draft: DraftObject | undefined;
}

/** An open object is left alone, as a rewrite would lose what its spread adds. */
export function conversionEdits(object: ObjectValue, conversion: Conversion | undefined): Edit[] {
  return conversion?.draft === undefined || object.open ? [] : [replace(object, conversion.draft)];
}

export function conversionFixes(edits: Edit[], safety: Fix["safety"] = "unsafe"): Fix[] {
  return fixWith("Convert to Claude's format", safety, edits);
}
