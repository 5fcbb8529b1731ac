import { DEFINITION_KEYWORDS } from "../../../catalog/schema-keywords";
import type { Schema, Subschema } from "../../../request/schema/schema";
import { get, isSet, itemsOf, propertiesOf, stringAt, stringsIn, textsIn } from "../../../values/access";
import type { Property } from "../../../values/value";
import { isCompiled } from "./strict-rule";

/** The parameters of one schema that count towards strict mode's limits, at any depth. */
export interface Load {
  optionalParameters: Property[];
  unionParameters: Property[];
}

/** Each written property counts once, which is the least that the API can count. */
export function loadOf(schema: Schema): Load {
  const load: Load = { optionalParameters: [], unionParameters: [] };
  const refs = new Set(schema.subschemas.map(({ value }) => stringAt(value, "$ref")));
  for (const subschema of schema.subschemas) {
    const parameters = propertiesOf(get(subschema.value, "properties"));
    if (parameters.length === 0 || !isCompiled(subschema, schema) || isUnused(subschema, refs)) continue;
    const required = get(subschema.value, "required");
    const names = new Set(textsIn(required));
    const allNamed = itemsOf(required).every((item) => item.kind === "string");
    for (const parameter of parameters) {
      const { key, value } = parameter;
      if (allNamed && isSet(value) && !names.has(key)) load.optionalParameters.push(parameter);
      if (isSet(get(value, "anyOf")) || stringsIn(get(value, "type")).length > 1) load.unionParameters.push(parameter);
    }
  }
  return load;
}

/** It lies in a definition that nothing refers to. */
function isUnused({ keyword, entry, parent }: Subschema, refs: Set<string | undefined>): boolean {
  if (DEFINITION_KEYWORDS.includes(keyword ?? "")) return !refs.has(`#/${keyword}/${entry?.key}`);
  return parent !== undefined && isUnused(parent, refs);
}
