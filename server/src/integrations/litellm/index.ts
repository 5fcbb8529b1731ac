import type { Integration } from "../../evaluator/integration";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { dottedNameOf, keyOf, parentOf } from "../../evaluator/terms/origins";
import { type Dict, fieldOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import { entryIn, type Part } from "../common/building";
import { callSign, callsFunction, callsMethod } from "../common/call-signs";
import { type ModelReader, modelNamed, offerChat } from "../common/chat-models";
import { optionOf } from "../common/clients";
import {
  choiceNamed,
  choiceOfTool,
  conversationIn,
  convertedList,
  forcedTool,
  fromOpenAiTool,
  outputTool,
} from "../common/conversions";
import { argumentsOf, keptCall, type Making, makingOf, settingIn } from "../common/options";

const COMPLETION = /^litellm\.(main\.)?a?completion(_with_retries)?$/;
const ROUTED = /^a?completion$/;

/** LiteLLM takes OpenAI's format, and converts it for the provider that the model's id names. */
export const litellm: Integration = {
  language: "python",
  packages: /^litellm(\.|$)/,
  words: /litellm/,
  signs: [
    callSign(/litellm(?:\.a?completion|[\w.]* import[^=:]{0,300}?completion)/, callsFunction(COMPLETION)),
    callSign([/litellm/, /\bRouter\b/, /\.a?completion\(/], callsMethod(ROUTED)),
  ],
  call(callee, call) {
    const isRouted =
      ROUTED.test(keyOf(callee) ?? "") && /^litellm\.(router\.)?Router$/.test(makingOf(parentOf(callee))?.name ?? "");
    if (!isRouted && !COMPLETION.test(dottedNameOf(callee) ?? "")) return undefined;
    const result = keptCall(callee, call);
    const options = argumentsOf(call.run, call.span, makingOf(result) as Making, ["model", "messages"]);
    // A router's model is only the name of a group of deployments.
    if (isRouted) options.content.entries.delete("model");
    offerCompletion(call, options);
    return result;
  },
};

function offerCompletion(call: Invocation, options: Dict): void {
  const { run, span } = call;
  // It answers by itself.
  if (settingIn(options, "mock_response")) return;
  const thinking = settingIn(options, "thinking");
  const tools = settingIn(options, "tools", (list) => convertedList(run, list, (tool) => fromOpenAiTool(run, tool)));
  const format = tools || thinking || fieldOf(options, "reasoning_effort") ? undefined : formatFields(run, options);
  const fields = {
    max_tokens: settingIn(options, ["max_tokens", "max_completion_tokens"]),
    ...conversationIn(run, options),
    temperature: settingIn(options, "temperature"),
    top_p: settingIn(options, "top_p"),
    top_k: settingIn(options, "top_k"),
    thinking,
    tools,
    tool_choice: tools && settingIn(options, "tool_choice", (choice) => choiceOf(run, choice)),
    ...format,
  };
  const via = {
    library: format ? "litellm-format" : "litellm",
    condition:
      (fieldOf(options, "additional_drop_params") && "unless additional_drop_params drops it") ??
      (settingIn(options, "client") && "unless the given client sends it elsewhere"),
  };
  const model = fieldOf(options, "model") ?? opaque(span);
  offerChat(call, { model, read: readerFor(run, options), via, fields, rest: options.content.rest });
}

function readerFor(run: Run, options: Dict): ModelReader {
  const provider = settingIn(options, "custom_llm_provider")?.term;
  const url = optionOf(run, [options], "api_base", "base_url");
  return (term) => (provider && textOf(provider) !== "anthropic" ? "other" : modelNamed(term, "/", url));
}

function choiceOf(run: Run, choice: Term): Term {
  const name = entryIn(fieldOf(choice, "function"), "name");
  if (name) return choiceOfTool(run, choice, name);
  // It leaves out a bare "any".
  return (textOf(choice) === "any" ? undefined : choiceNamed(run, choice)) ?? opaque(choice);
}

/** For a model that it does not know, it asks for a schema by forcing a tool. */
function formatFields(run: Run, options: Dict): Record<string, Part> | undefined {
  const format = settingIn(options, "response_format");
  if (format?.term.kind !== "object" || !(format.term.blueprint || fieldOf(format.term, "json_schema")))
    return undefined;
  const at = keySpan(format);
  return forcedTool(run, at, outputTool(run, at, "json_tool_call"));
}
