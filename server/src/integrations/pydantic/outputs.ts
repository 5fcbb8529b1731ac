import { perObject } from "../../common/lazy";
import { nameOf } from "../../evaluator/children";
import { asDefinition, beside, type Definition, Resolver } from "../../evaluator/declarations";
import type { Sign } from "../../evaluator/integration";
import type { Run } from "../../evaluator/run";
import type { Module, Place } from "../../evaluator/slice/places";
import type { CallNode, ClassNode } from "../../evaluator/syntax";
import { fieldOf, opaque, type Term } from "../../evaluator/terms/terms";
import { searchProduct } from "../../values/reading";
import { built, type Part } from "../common/building";
import { usesClaude } from "../common/chat-models";
import { offerUnusedTool } from "../common/offers";
import { moduleAt, projectHas, type Trait } from "../common/project";
import { entryNamed } from "../common/shapes";
import { toolPartsOf } from "./schemas";

/** What can make a model's schema wrong: an alias or a field that is no plain word, or keywords of the author's own. */
export const UNUSUAL_FIELD =
  /alias\s*=\s*["'](?![\w.-]{1,64}["'])|json_schema_extra\s*=\s*\{[^{}]*["'](?:required|type)["']|required\s*=\s*(?:True|False)(?<=Field\([^()]*)|\n {4}\w*[^\0-\x7f][^\s:]*: /;
const ARGUMENT = /[=(,]\s*(?:\w+\.)?([A-Z]\w*)(?=\s*[,)])/g;
const OUTPUT_KEY = /^(response|output|result)_(model|type|schema|format|class)$/;
/** Routes have the same keyword, and a library's own call is judged with its client. */
const NO_WRAPPER = /^(get|post|put|patch|delete|\w*route|create(_partial|_iterable|_with_completion)?|parse|Agent)$/;

/** The tool that a library makes of a model for structured output. It wraps or mends a root that is no plain object. */
export function toolOfOutput(run: Run, type: Definition, given?: Part): Term {
  const { name, schema } = toolPartsOf(run, type, {});
  const input_schema = fieldOf(schema, "properties") ? schema : opaque(name);
  return built(run, name, { name: given ?? name, description: opaque(name), input_schema });
}

/**
 * A model that the project hands to its own wrapper around a library. The wrapper's file is a `sender`, and `otherWay`
 * shows that the library may be asked for the output without a tool.
 */
export function outputSign(library: string, sender: Trait, otherWay: Trait, name?: string): Sign {
  const via = { library, condition: "if the wrapper sends it to Claude as a tool" };
  const isInUse = perObject(
    (run: Run) => projectHas(run, sender) && usesClaude(run, via) && !projectHas(run, otherWay),
  );
  return {
    text: UNUSUAL_FIELD,
    language: "python",
    on: "class",
    kind: "literal",
    // The text only spares the other classes a search of the project.
    matches({ node, scope }) {
      const { base, start, end } = node as ClassNode;
      return base !== undefined && UNUSUAL_FIELD.test(scope.unit.module.program.source.text.slice(start, end));
    },
    read(place, scope) {
      const { run } = scope;
      const type = isInUse(run) && asDefinition(beside(place, place.node as ClassNode));
      if (!type || !isHandedOver(run, type, sender)) return;
      const tool = toolOfOutput(run, type, name);
      offerUnusedTool(scope, tool, via, tool);
    },
  };
}

function isHandedOver(run: Run, type: Definition, sender: Trait): boolean {
  const { name } = type.declaration.name;
  const resolver = new Resolver(run);
  const isSender = (callee: string): boolean =>
    projectHas(run, { ...sender, isIn: (module) => sender.isIn(module) && module.methodNames.has(callee) });
  const handsOver = (call: Place<CallNode>): boolean => {
    const { callee, args, keywords } = call.node;
    const given = [...args.map((value) => ({ key: undefined, value })), ...(keywords?.entries ?? [])];
    return given.some((entry) => {
      const { value } = entry;
      if (value.kind === "spread" || nameOf(value) !== name || resolver.resolve(beside(call, value)).node !== type.node)
        return false;
      const key = "key" in entry && entry.key && nameOf(entry.key);
      return OUTPUT_KEY.test(key || "") || isSender(nameOf(callee) ?? "");
    });
  };
  return [run.main.source.uri, ...searchProduct(run.files, ARGUMENT, [name])].some((uri) =>
    moduleAt(run, uri).flatMap(wrapperCallsIn).some(handsOver),
  );
}

/** Without those that name another provider's model. */
const wrapperCallsIn = perObject(({ places }: Module) =>
  places.filter((place): place is Place<CallNode> => {
    if (place.node.kind !== "call") return false;
    const { callee, keywords } = place.node;
    const model = keywords && entryNamed(keywords, "model");
    const isForOthers = model?.kind === "constant" && nameOf(model)?.includes("claude") === false;
    return !isForOthers && !NO_WRAPPER.test(nameOf(callee) ?? "Agent");
  }),
);
