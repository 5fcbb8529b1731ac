import { get, isKnown, itemsOf } from "../values/access";
import type { Value } from "../values/value";
import { COMBINATORS } from "./schema";
import { followRefs } from "./schema-refs";

/** The schemas that have a say about a value: this one, and the branches of its combinators, with references followed. */
export function applyingSchemas(root: Value, schema: Value): Value[] {
  const found = new Set([followRefs(root, schema)]);
  // The set grows while it is read.
  for (const each of found)
    for (const keyword of COMBINATORS)
      for (const branch of itemsOf(get(each, keyword))) if (isKnown(branch)) found.add(followRefs(root, branch));
  return [...found].filter((each) => each.kind === "object");
}
