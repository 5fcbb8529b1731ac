import type { Sign } from "../../evaluator/integration";
import { evaluate } from "../../evaluator/interpreter/expressions";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import type { ObjectNode } from "../../evaluator/syntax";
import {
  type Dict,
  type Entry,
  entryAt,
  fieldOf,
  isPlaceholder,
  opaque,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import { built, builtList, entryIn, type Part } from "../common/building";
import { offerChat } from "../common/chat-models";
import { choiceNamed, choiceOfTool, forcedTool, mayThink, outputTool, textMessages } from "../common/conversions";
import { choiceAround, holderOf, holdersAround, offerLiteral } from "../common/literals";
import { argumentsOf, type Making, makingOf, merged, releaseHas, settingIn, textIn } from "../common/options";
import { snapshot } from "../common/snapshot";
import { isText } from "../common/terms";
import { modelOf } from "./models";
import { schemaOf, toolListOf } from "./tools";

export const OPTIONS = {
  exact: [
    ...["model", "tools", "toolChoice", "activeTools", "experimental_activeTools", "providerOptions", "messages"],
    ...["maxOutputTokens", "maxTokens", "temperature", "topP", "topK"],
  ],
  prose: ["prompt", "system", "instructions"],
};

/** Options for the provider that a helper or a table holds, far from the call. */
export const THINKING_SIGN: Sign = {
  text: [/budgetTokens/, /thinking/, /anthropic/i],
  on: "object",
  kind: "literal",
  matches: (place) =>
    holderOf(choiceAround(place)) === "thinking" && holdersAround(place).some((name) => /anthropic/i.test(name)),
  read({ node }, scope) {
    const { run } = scope;
    const thinking = thinkingOf(run, evaluate(scope, node as ObjectNode));
    const value = snapshot(run, built(run, thinking, { thinking }));
    if (fieldOf(thinking, "type") && value.kind === "object")
      offerLiteral(scope, thinking, { role: "fields", value: { ...value, open: true }, via: { library: "ai-sdk" } });
  },
};

const STEP_HOOKS = ["prepareStep", "experimental_prepareStep", "prepareCall"];

/** `generateText`, `streamText`, an agent, and the two that give an object. */
export function offerGeneration(call: Invocation, result: Term): void {
  const { run, span } = call;
  const making = makingOf(result) as Making;
  const options = argumentsOf(run, span, making);
  const model = fieldOf(options, "model") ?? opaque(span);
  const own = merged(run, span, [fieldOf(merged(run, span, [fieldOf(options, "providerOptions")]), "anthropic")]);
  const givesObject = making.name.endsWith("Object");
  const thinking = settingIn(own, "thinking", (term) => thinkingOf(run, term));
  const effort = settingIn(own, "effort");
  const active = entryIn(options, ["activeTools", "experimental_activeTools"])?.term;
  const fields = {
    // The provider adds the thinking budget to the limit.
    max_tokens: thinking ? undefined : settingIn(options, ["maxOutputTokens", "maxTokens"]),
    messages: messagesOf(run, options),
    system: textIn(options, ["instructions", "system"]),
    ...(mayThink(thinking) ? {} : samplingIn(options)),
    thinking: broughtIn(options, thinking),
    output_config: broughtIn(options, effort && entryAt(effort, built(run, effort, { effort }))),
    ...(givesObject ? objectFields(run, options, own) : toolFields(run, options, keysIn(active))),
  };
  const hook = STEP_HOOKS.find((key) => fieldOf(options, key)) ?? (active && !keysIn(active) && "activeTools");
  const via = {
    library: givesObject ? "ai-sdk-object" : "ai-sdk",
    condition: hook ? `unless ${hook} changes it` : undefined,
  };
  offerChat(call, { model, read: (term) => modelOf(run, term), via, fields, rest: options.content.rest });
}

function toolFields(run: Run, options: Dict, active: string[] | undefined): Record<string, Part> {
  const tools = settingIn(options, "tools", (record) => toolListOf(run, record, active));
  // Without tools, the provider leaves the choice out.
  if (!tools || isPlaceholder(tools.term)) return {};
  const choice = (term: Term): Term => {
    const name = entryIn(term, "toolName");
    return name ? choiceOfTool(run, term, name) : (choiceNamed(run, term) ?? opaque(term));
  };
  return { tools, tool_choice: settingIn(options, "toolChoice", choice) };
}

/** Releases that do not know a model ask for an object by forcing a tool. */
function objectFields(run: Run, options: Dict, own: Dict): Record<string, Part> {
  const schema = entryIn(options, "schema");
  if (!schema || fieldOf(options, "mode") || fieldOf(own, "structuredOutputMode") || own.content.rest) return {};
  const at = keySpan(schema);
  // The first major release knows no other way, and sends the schema as it is.
  const isSent = releaseHas(run, "ai-sdk", "inputSchema") === false && !fieldOf(options, "output");
  const tool = merged(run, at, [
    outputTool(run, at, "json"),
    built(run, at, { input_schema: isSent ? schemaOf(run, schema.term) : undefined }),
  ]);
  return forcedTool(run, at, tool);
}

/** With thinking, every release leaves these out. */
function samplingIn(options: Dict): Record<string, Part> {
  return {
    temperature: settingIn(options, "temperature"),
    top_p: settingIn(options, "topP"),
    top_k: settingIn(options, "topK"),
  };
}

/** A provider option that another file defines stands where this call names it. */
function broughtIn(options: Dict, option: Entry | undefined): Entry | undefined {
  const owner = entryIn(options, "providerOptions");
  if (!option || !owner || owner.source === option.source) return option;
  return entryAt(keySpan(owner), option.term);
}

function thinkingOf(run: Run, thinking: Term): Term {
  const type = settingIn(thinking, "type");
  if (!type) return opaque(thinking);
  // The provider has a default for the budget, and sends none for another type.
  const budget = settingIn(thinking, "budgetTokens") ?? opaque(thinking);
  const written = textOf(type.term);
  return built(run, thinking, {
    type,
    budget_tokens: written === "enabled" ? budget : written === undefined ? opaque(thinking) : undefined,
  });
}

function messagesOf(run: Run, options: Dict): Part {
  return settingIn(options, ["messages", "prompt"], (term) =>
    textMessages(run, isText(term) ? builtList(run, term, [built(run, term, { role: "user", content: term })]) : term),
  );
}

function keysIn(list: Term | undefined): string[] | undefined {
  const keys = list?.kind === "array" ? list.content.map(({ term }) => textOf(term)) : [undefined];
  return keys.every((key) => key !== undefined) ? keys : undefined;
}
