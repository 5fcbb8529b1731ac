import { definitionOf } from "../../evaluator/declarations";
import type { Integration } from "../../evaluator/integration";
import { dottedNameOf, keyOf, originOf, parentOf } from "../../evaluator/terms/origins";
import { fieldOf, type Term } from "../../evaluator/terms/terms";
import { UNUSUAL_FIELD } from "./outputs";
import { schemaOfModel } from "./schemas";

const SCHEMA_METHODS = new Set(["model_json_schema", "schema", "json_schema"]);

/** A model stays a class, until something asks for its JSON Schema. */
export const pydantic: Integration = {
  language: "python",
  packages: /^(pydantic|typing|typing_extensions|annotated_types|enum|dataclasses|datetime|uuid|pathlib)$/,
  words: UNUSUAL_FIELD,
  signs: [],
  builds: SCHEMA_METHODS,
  call(callee, { run, args, keywords }) {
    const key = keyOf(callee) ?? "";
    const owner = key === "json_schema" ? adapted(parentOf(callee)) : parentOf(callee);
    const model = SCHEMA_METHODS.has(key) && definitionOf(owner);
    if (!model || args.length > 0 || keywords?.content.rest) return undefined;
    const byAlias = fieldOf(keywords, "by_alias");
    // The other options change the schema in ways that are not followed.
    if ((keywords?.content.entries.size ?? 0) > (byAlias?.kind === "boolean" ? 1 : 0)) return undefined;
    return schemaOfModel(run, model, { ignoresAliases: byAlias?.kind === "boolean" && !byAlias.value });
  },
};

/** The `T` of `TypeAdapter(T)`. */
function adapted(adapter: Term | undefined): Term | undefined {
  const made = originOf(adapter, "call");
  return made && !made.keywords && dottedNameOf(made.callee) === "pydantic.TypeAdapter" ? made.args[0] : undefined;
}
