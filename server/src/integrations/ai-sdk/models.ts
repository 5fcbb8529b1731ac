import { OLD_API_VERSION } from "../../catalog/versions";
import { nameOf } from "../../evaluator/children";
import type { Run } from "../../evaluator/run";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import { dottedNameOf, libraryOf } from "../../evaluator/terms/origins";
import { fieldOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { callSign } from "../common/call-signs";
import { claudeIdIn, type ModelReading } from "../common/chat-models";
import { optionOf } from "../common/clients";
import { makingOf } from "../common/options";

const PROVIDER =
  /^@ai-sdk\/(anthropic\.(anthropic|createAnthropic)|google-vertex\/anthropic(\/edge)?\.(vertex|createVertex)Anthropic)$/;
const MODEL_METHODS = /^(languageModel|chat|messages)$/;
/** Packages of providers that send another format, whichever model answers. */
const OTHER_PROVIDERS = /^@ai-sdk\/|ai-(sdk-)?provider|^ai-sdk-|^ai\/test$/;

export const MODEL_SIGN = callSign(/["']@ai-sdk\/(?:google-vertex\/)?anthropic/, (place) => {
  const { callee } = place.node;
  const isMethod = callee.kind === "member" && MODEL_METHODS.test(nameOf(callee) ?? "");
  return namesProvider(inside(place, isMethod ? callee.object : callee));
});

/** `anthropic(id)` and its longer forms, also wrapped, in a registry or under an alias of `customProvider`. */
export function modelOf(run: Run, term: Term): ModelReading {
  if (term.kind === "string") return "other";
  const making = makingOf(term);
  if (!making) return undefined;
  const provider = MODEL_METHODS.test(making.method ?? "") && making.owner ? making.owner : making.callee;
  const factory = makingOf(provider);
  if (factory?.name === "ai.customProvider") {
    const listed = fieldOf(fieldOf(factory.args[0], "languageModels"), textOf(making.args[0]) ?? "");
    return listed && modelOf(run, listed);
  }
  const inner = making.name === "ai.wrapLanguageModel" ? fieldOf(making.args[0], "model") : undefined;
  if (inner) {
    const model = modelOf(run, inner);
    return typeof model === "object" ? { ...model, condition: "unless middleware changes it" } : model;
  }
  if (factory?.name === "ai.createProviderRegistry" && making.args[0]) {
    const id = claudeIdIn(making.args[0], ":");
    const listed = fieldOf(factory.args[0], "anthropic");
    // Its options may add middleware.
    return typeof id === "object" && listed && !factory.args[1] ? ofProvider(run, listed, term, id) : undefined;
  }
  return ofProvider(run, provider, term, making.args[0] ?? opaque(term));
}

function ofProvider(run: Run, provider: Term, made: Term, model: Term): ModelReading {
  const factory = makingOf(provider);
  const name = factory?.name ?? dottedNameOf(provider) ?? "";
  if (!PROVIDER.test(name) || name.includes(".create") !== (factory !== undefined))
    return OTHER_PROVIDERS.test(libraryOf(made) ?? "") ? "other" : undefined;
  const url = optionOf(run, factory?.args ?? [], "baseURL");
  const platform = name.includes("vertex") ? "vertex" : undefined;
  return { made, fields: { model }, route: { url, platform, version: OLD_API_VERSION } };
}

function namesProvider(place: Place): boolean {
  return [place, ...valuesOf(place)].some(({ node, scope }) =>
    PROVIDER.test(dottedNameAt(node.kind === "call" ? node.callee : node, scope) ?? ""),
  );
}
