import { CURRENT_API_VERSION, OLD_API_VERSION } from "../../catalog/versions";
import type { Run } from "../../evaluator/run";
import { libraryOf } from "../../evaluator/terms/origins";
import { type Dict, fieldOf, leavesOf, MISSING, mapLeaves, opaque, type Term } from "../../evaluator/terms/terms";
import type { Via } from "../../values/reading";
import { built, type Part } from "../common/building";
import { type ChatModel, claudeIdIn, type ModelReading } from "../common/chat-models";
import { optionOf } from "../common/clients";
import { mayThink } from "../common/conversions";
import { markUsed } from "../common/offers";
import { argumentsOf, isReassigned, type Making, makingOf, releaseHas, settingIn } from "../common/options";
import { isPython } from "../common/terms";
import { CHAT_CLASS, CHAT_FACTORY } from "./names";

/** Methods whose result sends what their receiver does. */
const SAME_MODEL = /^(with_?[rR]etry|with_?[cC]onfig|with_?[fF]allbacks|bind_?[tT]ools)$/;
const OTHER_PROVIDERS = /^@langchain\/(?!core|langgraph)|^langchain_(?!core|classic)/;
const URL_KEYS = ["anthropicApiUrl", "base_url", "anthropic_api_url"];
/** The JavaScript class falls back on this model. */
const DEFAULT_MODEL = "claude-sonnet-4-5-20250929";

/** `use` names a row that differs from the language's main one. */
export function viaOf(run: Run, use?: "structured" | "agent" | "agent-format" | "tool-strategy"): Via {
  return { library: [isPython(run) ? "langchain-python" : "langchain", use].filter(Boolean).join("-") };
}

/** `ChatAnthropic`, `initChatModel`, or the string that an agent takes in their place. */
export function modelOf(run: Run, term: Term): ModelReading {
  const making = makingOf(term);
  if (!making) {
    const id = claudeIdIn(term, ":");
    return typeof id === "object" ? chatModel(run, term, built(run, term, {}), id) : id;
  }
  if (isReassigned(term)) {
    markUsed(term);
    return undefined;
  }
  if (making.owner && SAME_MODEL.test(making.method ?? "")) return modelOf(run, making.owner);
  if (CHAT_FACTORY.test(making.name)) return fromFactory(run, term, making);
  if (!CHAT_CLASS.test(making.name)) return OTHER_PROVIDERS.test(libraryOf(term) ?? "") ? "other" : undefined;
  const options = argumentsOf(run, term, making, making.args[0]?.kind === "string" ? ["model"] : []);
  const isDefault = !options.content.rest && !isPython(run) && hasKnownDefault(run);
  const id = settingIn(options, ["model", "modelName", "model_name"]) ?? (isDefault ? DEFAULT_MODEL : opaque(term));
  return chatModel(run, term, options, id);
}

function fromFactory(run: Run, term: Term, making: Making): ModelReading {
  const options = argumentsOf(run, term, making, ["model"]);
  const provider = settingIn(options, ["modelProvider", "model_provider"])?.term;
  const id = settingIn(options, "model");
  if (provider?.kind === "string")
    return provider.value === "anthropic" ? chatModel(run, term, options, id ?? opaque(term)) : "other";
  if (provider || !id) return undefined;
  const ids = new Map(leavesOf(id.term).map((leaf) => [leaf, claudeIdIn(leaf, ":")]));
  const found = [...ids.values()];
  if (!found.some((each) => typeof each === "object")) return found.includes(undefined) ? undefined : "other";
  const own = mapLeaves(id.term, id.term, (leaf) => {
    const each = ids.get(leaf);
    return typeof each === "object" ? each : opaque(leaf);
  });
  return chatModel(run, term, options, { ...id, term: own });
}

/** What `initChatModel` sends if the model that it is given, and that cannot be followed, is Claude. */
export function assumedModel(run: Run, term: Term): ChatModel {
  const options = argumentsOf(run, term, makingOf(term) as Making, ["model"]);
  return chatModel(run, term, options, settingIn(options, "model"));
}

function chatModel(run: Run, made: Term, options: Dict, model: Part): ChatModel {
  const { rest } = options.content;
  const thinking = settingIn(options, "thinking") ?? rest ?? extraThinking(options);
  // Older releases took -1 for no value, and with thinking the default of 1 is left out.
  const isLeftOut = (term: Term) =>
    term.kind === "number" && (term.value === -1 || (term.value === 1 && mayThink(thinking)));
  const sampling = (...keys: string[]) => settingIn(options, keys, (term) => (isLeftOut(term) ? MISSING : term));
  const effort = settingIn(options, "effort");
  const fields = {
    model,
    max_tokens: settingIn(options, ["maxTokens", "max_tokens", "max_tokens_to_sample"]),
    temperature: sampling("temperature"),
    top_p: sampling("topP", "top_p"),
    top_k: sampling("topK", "top_k"),
    thinking,
    output_config: settingIn(options, ["outputConfig", "output_config"]) ?? (effort && built(run, effort, { effort })),
  };
  const client = fieldOf(options, "clientOptions");
  const own = optionOf(run, [options], ...URL_KEYS);
  const url = own.kind === "absent" ? optionOf(run, [client], "baseURL") : own;
  const isElsewhere = fieldOf(options, "createClient") !== undefined;
  return { made, fields, route: { url, version: apiVersion(run), platform: isElsewhere ? "gateway" : undefined } };
}

/** Of the further fields of the body, only this one is read. */
function extraThinking(options: Dict): Part {
  const extra = settingIn(options, ["invocationKwargs", "model_kwargs"]);
  return extra && (settingIn(extra.term, "thinking") ?? opaque(extra));
}

function apiVersion(run: Run): string | undefined {
  const isCurrent = isPython(run) ? false : releaseHas(run, "langchain", "currentApiVersion");
  return isCurrent === undefined ? undefined : isCurrent ? CURRENT_API_VERSION : OLD_API_VERSION;
}

function hasKnownDefault(run: Run): boolean {
  return releaseHas(run, "langchain", "sonnetDefault") === true && releaseHas(run, "langchain", "untried") === false;
}
