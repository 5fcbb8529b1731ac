import { OLD_API_VERSION } from "../../catalog/versions";
import { definitionOf } from "../../evaluator/declarations";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { dottedNameOf, libraryOf } from "../../evaluator/terms/origins";
import { contentsOf } from "../../evaluator/terms/provenance";
import { type Dict, fieldOf, gapOf, leavesOf, opaque, type Term } from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import type { Via } from "../../values/reading";
import { built, builtList, type Part } from "../common/building";
import { IF_CLAUDE, type ModelReading, modelNamed, offerChat, offerModel, usesClaude } from "../common/chat-models";
import { optionOf } from "../common/clients";
import { convertedList } from "../common/conversions";
import { markUsed } from "../common/offers";
import { argumentsOf, type Making, makingOf, merged, settingIn, textIn } from "../common/options";
import { imports, projectHas, type Trait } from "../common/project";
import { toolOfOutput } from "../pydantic/outputs";
import { toolOf } from "./tools";

export const AGENT = /^pydantic_ai\.(agent\.)?Agent$/;
export const MODEL_CLASS = /^pydantic_ai\.models\.anthropic\.AnthropicModel$/;
export const OWN_SETTINGS = /^pydantic_ai\.models\.anthropic\.AnthropicModelSettings$/;
export const OPTIONS = {
  exact: ["model", "tools", "output_type", "result_type", "model_settings"],
  prose: ["instructions", "system_prompt"],
};
export const VIA = { library: "pydantic-ai" };
export const OUTPUT_TOOL = "final_result";
/** The file asks for an output without a tool. */
export const OTHER_OUTPUT: Trait = {
  text: /(?:Native|Prompted|Text)Output/,
  isIn: (module) => imports(module, /^pydantic_ai\..*(Native|Prompted|Text)Output$/),
};

/** `"anthropic:…"` or `AnthropicModel(…)`. */
export function modelOf(run: Run, term: Term): ModelReading {
  const making = makingOf(term);
  if (!making) return modelNamed(term, ":");
  if (making.method === "FallbackModel")
    return making.args.map((each) => modelOf(run, each)).find((each) => each !== "other");
  if (!MODEL_CLASS.test(making.name)) return libraryOf(term)?.startsWith("pydantic_ai.models") ? "other" : undefined;
  const options = argumentsOf(run, term, making, ["model_name"]);
  // A profile overrides what it knows about the model.
  if (fieldOf(options, "profile")) return undefined;
  const provider = fieldOf(options, "provider");
  const settings = provider && provider.kind !== "string" ? (makingOf(provider)?.keywords ?? provider) : undefined;
  // A client of the user's own may be that of a cloud platform.
  const url = optionOf(run, [settings], "base_url", "anthropic_client");
  const model = settingIn(options, "model_name") ?? opaque(term);
  const fields = { model, ...settingFields(run, merged(run, term, [fieldOf(options, "settings")])) };
  return { made: term, fields, route: { url, version: OLD_API_VERSION } };
}

/** An agent as it is made, or with the options of one of its runs. */
export function offerAgent(call: Invocation, options: Dict): void {
  const { run, span } = call;
  const model = fieldOf(options, "model") ?? opaque(span);
  const given = fieldOf(options, "model_settings");
  if (given) markUsed(given);
  const settings = settingFields(run, merged(run, span, [given]));
  const listed = convertedList(run, fieldOf(options, "tools") ?? builtList(run, span, []), (tool) => {
    markUsed(tool);
    return toolOf(run, tool);
  });
  const output = settingIn(options, ["output_type", "result_type"]);
  // With thinking, it asks for the output in another way.
  const thinks = [settings, ...claudeModelsIn(run, model).map(({ fields }) => fields)].some((each) => each.thinking);
  const wrapper = makingOf(output?.term)?.method === "ToolOutput" ? makingOf(output?.term) : undefined;
  const type = output && !thinks ? definitionOf(wrapper?.args[0] ?? output.term) : undefined;
  const name = settingIn(wrapper?.keywords, "name") ?? OUTPUT_TOOL;
  const at = output && keySpan(output);
  const own = listed.kind === "array" ? listed.content : [];
  // Decorators and toolsets add further tools.
  const items = [...own, ...(type ? [{ term: toolOfOutput(run, type, name) }] : []), { term: gapOf(span) }];
  const fields = {
    ...settings,
    system: textIn(options, OPTIONS.prose),
    tools: items.length > 1 ? run.derivedList(span, items) : undefined,
    tool_choice: type && at && built(run, at, { type: "any" }),
  };
  const chat = { model, read: (term: Term) => modelOf(run, term), via: VIA, fields, rest: options.content.rest };
  offerChat(call, chat);
  if (!at || type || thinks || !leavesOf(output.term).some(mayBeData) || projectHas(run, OTHER_OUTPUT)) return;
  const forced = { tools: builtList(run, at, [gapOf(at)]), tool_choice: built(run, at, { type: "any" }) };
  offerChat(call, { ...chat, fields: forced, via: { ...VIA, condition: "unless the output may be text" } });
}

/** A list of models, a union or a type that is handed in. It forces a tool for any output that cannot be text. */
function mayBeData(type: Term): boolean {
  if (type.kind === "array" || contentsOf(type).length > 0)
    return Boolean(definitionOf(type)) || contentsOf(type).every(mayBeData);
  return type.kind === "unknown" ? dottedNameOf(type) !== "str" && !makingOf(type) : definitionOf(type) !== undefined;
}

/** Claude's own settings may be given to a run. A budget that is too small is wrong for every model. */
export function offerSettings(call: Invocation, settings: Dict, type: string): Term {
  const fields = { thinking: settingIn(settings, "anthropic_thinking") };
  if (OWN_SETTINGS.test(type) && fields.thinking) offerModel(call, { made: settings, fields, route: {} }, VIA);
  return settings;
}

/** Undefined for an agent or a toolset that is not likely to serve Claude. */
export function runsOnClaude(run: Run, owner: Term): Pick<Via, "condition"> | undefined {
  const model = makingOf(owner) && fieldOf(optionsOf(run, owner), "model");
  const readings = (model ? leavesOf(model) : [owner]).map((leaf) => modelOf(run, leaf));
  if (readings.every((found) => typeof found === "object")) return {};
  const mayBeClaude = readings.some((found) => typeof found === "object" || (!found && usesClaude(run, VIA)));
  return mayBeClaude ? { condition: IF_CLAUDE } : undefined;
}

export function optionsOf(run: Run, agent: Term): Dict {
  return argumentsOf(run, agent, makingOf(agent) as Making, ["model"]);
}

function claudeModelsIn(run: Run, model: Term) {
  return leavesOf(model)
    .map((leaf) => modelOf(run, leaf))
    .filter((found) => typeof found === "object");
}

function settingFields(run: Run, settings: Dict): Record<string, Part> {
  const effort = settingIn(settings, "anthropic_effort");
  const unified = settingIn(settings, "thinking");
  return {
    max_tokens: settingIn(settings, "max_tokens"),
    temperature: settingIn(settings, "temperature"),
    top_p: settingIn(settings, "top_p"),
    thinking: settingIn(settings, "anthropic_thinking") ?? (unified && opaque(unified)) ?? settings.content.rest,
    output_config: effort && built(run, effort, { effort }),
  };
}
