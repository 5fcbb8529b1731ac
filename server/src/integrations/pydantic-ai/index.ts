import { nameOf } from "../../evaluator/children";
import { isSubscript } from "../../evaluator/declarations";
import type { Integration } from "../../evaluator/integration";
import type { Invocation } from "../../evaluator/invocation";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import type { Place } from "../../evaluator/slice/places";
import type { CallNode } from "../../evaluator/syntax";
import { dottedNameOf, keyOf, libraryOf, parentOf } from "../../evaluator/terms/origins";
import type { Opaque, Term } from "../../evaluator/terms/terms";
import { callSign, callsFunction, callsMethod } from "../common/call-signs";
import { offerFrameworkTool, offerModel } from "../common/chat-models";
import { offerTool } from "../common/offers";
import { keptCall, makingOf, merged } from "../common/options";
import { imports, type Trait } from "../common/project";
import { keysOf } from "../common/shapes";
import { decorating, decoratorSign } from "../pydantic/decorators";
import { outputSign } from "../pydantic/outputs";
import {
  AGENT,
  MODEL_CLASS,
  modelOf,
  OPTIONS,
  OTHER_OUTPUT,
  OUTPUT_TOOL,
  OWN_SETTINGS,
  offerAgent,
  offerSettings,
  optionsOf,
  runsOnClaude,
  VIA,
} from "./agents";
import { TOOL_CLASS, toolOf, toolOfDecoration } from "./tools";

const PACKAGES = /^pydantic_ai(\.|$)/;
const TEXT = /pydantic_ai\b|\.tool_plain\b/;
const DECORATOR = /^tool(_plain)?$/;
const RUN = /^(run(_sync|_stream\w*)?|iter)$/;
const SENDER: Trait = { text: /pydantic_ai/, isIn: (module) => imports(module, AGENT) };

export const pydanticAi: Integration = {
  language: "python",
  // What another provider is given need not be worked out.
  packages: /^pydantic_ai(?!\.(models|providers)\.(?!anthropic|fallback))(\.|$)/,
  words: /pydantic_ai/,
  signs: [
    callSign(TEXT, makesAgent, OPTIONS),
    callSign(TEXT, callsFunction(MODEL_CLASS, OWN_SETTINGS, TOOL_CLASS)),
    callSign([TEXT, /\.(?:run\w*|iter)\(/], overridesAgent, OPTIONS),
    outputSign(VIA.library, SENDER, OTHER_OUTPUT, OUTPUT_TOOL),
    {
      ...decoratorSign(TEXT, ({ node }) => node.kind === "member" && DECORATOR.test(nameOf(node) ?? "")),
      ignoresResult: true,
    },
  ],
  call(callee, call) {
    const agent = RUN.test(keyOf(callee) ?? "") ? parentOf(callee) : undefined;
    if (agent && AGENT.test(makingOf(agent)?.name ?? "") && call.node && call.run.slice.isRequest(call.node)) {
      offerAgent(call, merged(call.run, call.span, [optionsOf(call.run, agent), call.keywords]));
      return keptCall(callee, call);
    }
    if (!PACKAGES.test(libraryOf(callee) ?? ""))
      return call.scope.program.imports.some((specifier) => PACKAGES.test(specifier))
        ? decorate(callee, call)
        : undefined;
    // `Agent[Deps, Output]` makes what `Agent` does.
    const maker = keyOf(callee) === undefined ? parentOf(callee) : callee;
    const name = maker && dottedNameOf(maker);
    if (name === undefined || maker?.kind !== "unknown") return decorate(callee, call);
    // The settings are typed dictionaries.
    if (name.endsWith("ModelSettings") && call.keywords) return offerSettings(call, call.keywords, name);
    const result = keptCall(maker, call);
    const model = modelOf(call.run, result);
    if (typeof model === "object") offerModel(call, model, VIA);
    else if (AGENT.test(name)) offerAgent(call, optionsOf(call.run, result));
    const tool = toolOf(call.run, result);
    if (tool) offerFrameworkTool(call, result, () => tool, VIA);
    return result;
  },
};

function makesAgent({ node: { callee }, scope }: Place<CallNode>): boolean {
  const maker = callee.kind === "member" && isSubscript(callee) ? callee.object : callee;
  return AGENT.test(dottedNameAt(maker, scope) ?? "");
}

function overridesAgent(call: Place<CallNode>): boolean {
  const { keywords } = call.node;
  return (
    callsMethod(RUN)(call) && keywords !== undefined && keysOf(keywords).some((key) => OPTIONS.exact.includes(key))
  );
}

function decorate(callee: Opaque, call: Invocation): Term | undefined {
  const isMaker = (term: Term): boolean => DECORATOR.test(keyOf(term) ?? "");
  return decorating(callee, call, isMaker, (decoration) => {
    const agent = parentOf(decoration.maker);
    const standing = agent && runsOnClaude(call.run, agent);
    if (standing) offerTool(call.scope, toolOfDecoration(call, decoration), { ...VIA, ...standing }, agent);
    return decoration.subject;
  });
}
