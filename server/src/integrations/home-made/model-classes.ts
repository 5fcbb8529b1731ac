import { nameOf } from "../../evaluator/children";
import { asDefinition, beside, Resolver } from "../../evaluator/declarations";
import type { Sign } from "../../evaluator/integration";
import type { Place } from "../../evaluator/slice/places";
import type { ClassNode, Expression } from "../../evaluator/syntax";
import { fieldOf, opaque } from "../../evaluator/terms/terms";
import { built } from "../common/building";
import { record } from "../common/events";
import { toolPartsOf } from "../pydantic/schemas";
import { namesItself } from "./classes";
import { routeFor } from "./route";
import { DEFINITION_TEXT, TOOL_TEXT } from "./texts";
import { candidateFor } from "./tools";

/** `class Search(Tool)`, where the base is a Pydantic model that gives its own fields as the parameters. */
export const modelClass: Sign = {
  text: [TOOL_TEXT, DEFINITION_TEXT],
  language: "python",
  on: "class",
  kind: "literal",
  matches(place) {
    const { base } = place.node as ClassNode;
    return Boolean(base && nameOf(base)?.endsWith("Tool")) && !namesItself(place);
  },
  read(place, scope) {
    const { run } = scope;
    const type = asDefinition(beside(place, place.node as ClassNode));
    const base = new Resolver(run).resolve(beside(place, (place.node as ClassNode).base as Expression));
    if (!type || !base.scope.unit.module.places.some(givesOwnSchema) || !routeFor(run)) return;
    const { name, description = opaque(name), schema } = toolPartsOf(run, type, {});
    const input_schema = fieldOf(schema, "properties") ? schema : opaque(name);
    record(run, {
      kind: "deferred",
      candidates: () => [candidateFor(run, built(run, name, { name, description, input_schema }), "parameters")],
    });
  },
};

function givesOwnSchema({ node }: Place): boolean {
  return (
    node.kind === "member" && nameOf(node) === "model_json_schema" && /^(cls|self)$/.test(nameOf(node.object) ?? "")
  );
}
