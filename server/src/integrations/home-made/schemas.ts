import { definitionOf } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import { contentsOf } from "../../evaluator/terms/provenance";
import {
  type Dict,
  type Entry,
  entryAt,
  fieldOf,
  isScalar,
  type List,
  leavesOf,
  opaque,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { built, withValues } from "../common/building";
import { stemOf } from "../common/tool-vocabulary";
import { schemaOfModel } from "../pydantic/schemas";
import { isZod, schemaOfZod } from "../zod/zod";
import { KEPT } from "./kept";
import type { Route } from "./route";

/** What a tool's schema is written as. Only a JSON Schema says by itself that it is one. */
export interface Schema {
  form: "json" | "model" | "parameters" | "unknown";
  /** The JSON Schema that it stands for. */
  term: Term;
}

const COMBINATORS = ["oneOf", "anyOf", "allOf", "$ref"];

/** Undefined for what cannot be a schema. `isRoot` says that it is sent as one, whatever it looks like. */
export function schemaIn(run: Run, term: Term, isRoot: () => boolean): Schema | undefined {
  const model = term.kind === "object" && term.blueprint ? definitionOf(term) : undefined;
  if (model) return { form: "model", term: schemaOfModel(run, model) ?? opaque(term) };
  if (isZod(term))
    return { form: "model", term: schemaOfZod(run, term, { zod4: { io: "input" }, zod3: { $refStrategy: "none" } }) };
  if (term.kind === "array") return parametersIn(run, term);
  // `InputSchema(properties={…})`
  const table = term.kind === "object" && term.instance ? fieldOf(term, "properties") : undefined;
  if (table?.kind === "object") return { form: "parameters", term: rootAround(run, table) };
  if (term.kind !== "object" || term.instance)
    return leavesOf(term).every((leaf) => "value" in leaf || leaf.kind === "absent" || leaf.kind === "function")
      ? undefined
      : { form: "unknown", term: opaque(term) };
  // It is a whole tool, which counts by itself.
  if (textOf(fieldOf(term, "name")) !== undefined || fieldOf(term, "function")) return undefined;
  if (isJsonSchema(term) || isRoot()) return { form: "json", term };
  const isTable = contentsOf(term).every((each) => each.kind !== "number" && each.kind !== "boolean");
  return isTable ? { form: "parameters", term: rootAround(run, term) } : undefined;
}

/** Whether the API would refuse the schema's top level, so that it matters whether anything rebuilds it. */
function hasOddRoot(schema: Term): boolean {
  return textOf(fieldOf(schema, "type")) !== "object" || COMBINATORS.some((key) => fieldOf(schema, key));
}

/** The schema with all that may be repaired on its way made unknown. */
export function asSent(run: Run, { form, term }: Schema, key: string, route: Route): Term {
  // A test run needs all of it.
  if (term.kind !== "object" || (run.question.forSending && form !== "parameters")) return term;
  const isRebuilt = form === "parameters" && !route.tables.has(stemOf(key));
  let kept = route.kept;
  if (isRebuilt) kept = Math.min(kept, route.copiesTypes() ? KEPT.types : KEPT.keys);
  else if (kept === KEPT.all && (form === "parameters" || (hasOddRoot(term) && !route.earlier().keepsRoot)))
    kept = KEPT.properties;
  if (kept === KEPT.all) return term;
  const properties = term.content.entries.get("properties");
  if (kept === KEPT.nothing || properties?.term.kind !== "object") return opaque(term);
  const sent =
    kept === KEPT.properties && form !== "parameters" ? properties.term : reduced(run, properties.term, kept);
  const [required, $defs] = ["required", "$defs"].map((each) => term.content.entries.get(each));
  const root = built(run, term, {
    type: "object",
    properties: { ...properties, term: sent },
    required,
    $defs: kept === KEPT.properties ? $defs : undefined,
  });
  root.content.rest = opaque(term);
  return root;
}

/** Each property with no more than its description and, from that level on, its type. */
function reduced(run: Run, properties: Dict, kept: number): Dict {
  return withValues(run, properties, (entry) => {
    const own = entry.term.kind === "object" ? entry.term.content.entries : undefined;
    const type = kept >= KEPT.types ? own?.get("type") : undefined;
    const term = built(run, entry.term, {
      type: type?.term.kind === "string" ? type : undefined,
      description: own?.get("description"),
    });
    term.content.rest = opaque(term);
    return term;
  });
}

/** A table of parameters may have one that is called `type` or `properties`. */
function isJsonSchema(object: Dict): boolean {
  const [type, properties] = [fieldOf(object, "type"), fieldOf(object, "properties")];
  if (type) return type.kind === "string" && (properties !== undefined || /^(object|array|dict)$/i.test(type.value));
  if (properties) return contentsOf(properties).every((each) => !isScalar(each));
  return COMBINATORS.some((key) => fieldOf(object, key));
}

/** `[Parameter(name="path", type="string")]` */
function parametersIn(run: Run, list: List): Schema | undefined {
  const entries = new Map<string, Entry>();
  for (const parameter of contentsOf(list).flatMap(leavesOf)) {
    const name = fieldOf(parameter, "name");
    // Only an HTTP operation says where a parameter goes.
    if ("value" in parameter || fieldOf(parameter, "in")) return undefined;
    if (name?.kind === "string") entries.set(name.value, entryAt(name, parameter));
  }
  return { form: "parameters", term: rootAround(run, run.derivedDict(list, { entries, rest: opaque(list) })) };
}

export function rootAround(run: Run, properties: Dict): Dict {
  return built(run, properties, { type: "object", properties });
}
