import { definitionOf } from "../../evaluator/declarations";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { fieldOf, opaque, type Term } from "../../evaluator/terms/terms";
import { built } from "../common/building";
import { argumentsOf, makingOf, settingIn } from "../common/options";
import { type Decoration, functionTool, partsOf } from "../pydantic/decorators";
import { type SignatureOptions, toolPartsOf } from "../pydantic/schemas";

const SIGNATURE: SignatureOptions = {
  injected: /^RunContext$/,
  readsDocstring: true,
  closes: true,
  unwrapsModel: true,
};
export const TOOL_CLASS = /^pydantic_ai\.(tools\.)?Tool(\.from_schema)?$/;

/** `@agent.tool` and `@agent.tool_plain`. */
export function toolOfDecoration(call: Invocation, decoration: Decoration): Term {
  // A `prepare` function may rewrite all of the tool.
  if (fieldOf(decoration.keywords, "prepare")) return opaque(call.span);
  return functionTool(call, decoration, partsOf(call, decoration, SIGNATURE));
}

/** An item of `tools`: a function, `Tool(function)` or `Tool.from_schema(…)`. */
export function toolOf(run: Run, term: Term): Term | undefined {
  const making = makingOf(term);
  if (making && !TOOL_CLASS.test(making.name)) return undefined;
  const positional = making?.method === "from_schema" ? ["name", "description", "json_schema"] : [];
  const options = making && argumentsOf(run, term, making, ["function", ...positional]);
  if (options?.content.rest || fieldOf(options, "prepare")) return undefined;
  const definition = definitionOf(options ? fieldOf(options, "function") : term);
  const own = definition && toolPartsOf(run, definition, SIGNATURE);
  const name = settingIn(options, "name") ?? own?.name;
  if (!name) return undefined;
  return built(run, options ?? name, {
    name,
    description: settingIn(options, "description") ?? (own ? own.description : opaque(term)),
    input_schema: settingIn(options, "json_schema") ?? own?.schema ?? opaque(term),
  });
}
