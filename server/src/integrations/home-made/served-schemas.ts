import { nameOf } from "../../evaluator/children";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import type { Place } from "../../evaluator/slice/places";
import type { CallNode } from "../../evaluator/syntax";
import { contentsOf } from "../../evaluator/terms/provenance";
import { type Dict, fieldOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { withValues } from "../common/building";
import { callsMethod } from "../common/call-signs";
import { isRawShape } from "../common/mcp-schemas";
import { namesMember, projectHas, type Trait } from "../common/project";
import { schemaIn } from "../zod/schema";
import { type Conversion, isZod, schemaOfShape, schemaOfZod } from "../zod/zod";
import { SCHEMA_WRITERS } from "./converters";
import { rootAround } from "./schemas";

export type Site = Pick<Invocation, "run" | "scope" | "span">;

/** A table of parameters has objects under all of its keys. */
const KEYWORDS = Object.entries({
  properties: "object",
  $schema: "string",
  type: "string",
  oneOf: "array",
  anyOf: "array",
  allOf: "array",
});

/** Where releases and converters differ, these write the form that has no fault. */
const MILDEST: Conversion = { zod3: { $refStrategy: "none", pipeStrategy: "input" }, zod4: { io: "input" } };

const CONVERTS_ZOD: Trait = {
  text: /\b(?:zodToJsonSchema|toJSONSchema)\(/,
  isIn: ({ places }) =>
    places.some(({ node }) => node.kind === "call" && SCHEMA_WRITERS.test(nameOf(node.callee) ?? "")),
};
const MAY_REPLACE_ROOT: Trait = {
  text: /\.(?:registerTool|tool|addTool)\(|\.(?:any|one)Of\b/,
  isIn: (module) =>
    namesMember(module, /^(any|one)Of$/) ||
    module.places.some((place) => place.node.kind === "call" && registers(place as Place<CallNode>)),
};
const registers = callsMethod(/^(registerTool|tool|addTool)$/);

/** Whether it says by itself that it is a schema. */
export function isSchema(term: Term | undefined): boolean {
  if (term?.kind !== "object") return term !== undefined && isZod(term);
  return (
    textOf(fieldOf(term, "type")) === "object" || isTable(term) || (isRawShape(term) && contentsOf(term).some(isZod))
  );
}

/** Each parameter has an object with a `type`, in the project's own format. */
function isTable(term: Term): boolean {
  const parameters = contentsOf(term);
  return parameters.length > 0 && parameters.every((each) => fieldOf(each, "type"));
}

/** What becomes of a Zod schema that is no object depends on who converts it. Other data may be a format of its own. */
export function listedSchema(site: Site, term: Term): Term {
  if (term.kind === "object") {
    if (isRawShape(term)) return schemaOfShape(site, term, MILDEST);
    const isJsonSchema = KEYWORDS.some(([key, kind]) => fieldOf(term, key)?.kind === kind);
    if (isJsonSchema || !isTable(term)) return isJsonSchema ? term : opaque(term);
    return keysOnly(site, term);
  }
  let schema = schemaIn(term);
  while (schema.kind === "refined" || schema.kind === "transformed") schema = schema.inner;
  const isListed = schema.kind === "object" || (/^(union|array)$/.test(schema.kind) && convertsItself(site.run));
  return isListed ? schemaOfZod(site.run, term, MILDEST) : opaque(term);
}

/** A schema with these parameters, of which only the keys are known. */
export function keysOnly({ run }: Site, parameters: Dict): Term {
  return rootAround(
    run,
    withValues(run, parameters, (entry) => opaque(entry)),
  );
}

/** The SDK is given no Zod schema, which it might replace, and no code looks at a root's branches. */
function convertsItself(run: Run): boolean {
  return projectHas(run, CONVERTS_ZOD) && !projectHas(run, MAY_REPLACE_ROOT);
}
