import { libraryNamed } from "../../catalog/libraries";
import { OLD_API_VERSION } from "../../catalog/versions";
import { memoised, perObject } from "../../common/lazy";
import type { Invocation } from "../../evaluator/invocation";
import { aliasesOf } from "../../evaluator/operations/escape";
import type { Run } from "../../evaluator/run";
import type { Module } from "../../evaluator/slice/places";
import { contentsOf } from "../../evaluator/terms/provenance";
import { isNullish, leavesOf, mapLeaves, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import type { Via } from "../../values/reading";
import type { Value } from "../../values/value";
import { built, type Part, supplied } from "./building";
import { anyMessages } from "./conversions";
import { offerForLikelyModels } from "./likely-model";
import { markUsed, offerRequest, offerUnusedTool, type Route } from "./offers";
import { makingOf, merged } from "./options";
import { projectHas, type Trait } from "./project";
import { importsIn, stringsIn } from "./shapes";

/** Claude as a framework's object or string. */
export interface ChatModel {
  /** The term that the program made it as. */
  made: Term;
  /** The fields that it puts into each request, `model` among them. */
  fields: Record<string, Part>;
  route: Route;
  /** What stands between it and the call, and may change the request. */
  condition?: string;
}

/** Undefined where the provider cannot be told. */
export type ModelReading = ChatModel | "other" | undefined;
export type ModelReader = (term: Term) => ModelReading;

export interface Chat {
  model: Term;
  read: ModelReader;
  via: Via;
  /** The call's own fields. They override the model's. */
  fields: Record<string, Part>;
  /** What may supply other fields. */
  rest?: Term;
}

export const IF_CLAUDE = "if the model is Claude";
const RELAYED_ID = /anthropic[./]claude-|^(vertex_ai\/|google-vertex:)?claude-/;

/** Offers what a call sends to Claude. Of a call whose provider cannot be told, only tools and thinking count. */
export function offerChat(call: Invocation, { model, read, via, fields, rest }: Chat): void {
  const { run, span } = call;
  const readings = new Map(leavesOf(model).map((leaf) => [leaf, isNullish(leaf) ? "other" : read(leaf)] as const));
  const first = [...readings.values()].find(isClaude);
  if (!first) {
    const untold = [...readings].flatMap(([leaf, reading]) => (reading || leaf.kind !== "unknown" ? [] : leaf));
    const mayHoldClaude = untold.some((leaf) => aliasesOf(run, leaf).some((each) => isClaude(read(each))));
    const { tools, tool_choice, thinking } = fields;
    if (tools && [...readings.keys()].some(isRelayed)) {
      const body = bodyOf(call, { model: opaque(model), tools });
      offerRequest(call, body, { ...via, condition: "unless the provider rewrites it" }, { platform: "gateway" });
    } else if ((tools || thinking) && untold.length > 0 && (mayHoldClaude || usesClaude(run, via)))
      offerRequest(call, bodyOf(call, { model: opaque(model), tools, tool_choice, thinking }), {
        ...via,
        condition: IF_CLAUDE,
      });
    const ifClaude = untold.length > 0 ? read(supplied(span, "claude-")) : undefined;
    const route = isClaude(ifClaude) ? ifClaude.route : tools && {};
    if (route) offerForLikelyModels(call, { ...fields, model: untold[0] }, via, route);
    return;
  }
  const ofModel = mapLeaves(model, model, (leaf) => {
    const reading = readings.get(leaf);
    // A request has one route. A model with another one is still checked where it is made.
    if (!isClaude(reading) || reading.route.platform !== first.route.platform || !hasSameUrl(reading, first))
      return built(run, span, { model: opaque(leaf) });
    if (!via.condition && !reading.condition) markUsed(reading.made);
    return built(run, span, reading.fields);
  });
  const body = merged(run, span, [bodyOf(call, {}), ofModel, built(run, span, fields)]);
  if (rest) body.content.rest = opaque(rest);
  offerRequest(call, body, { ...via, condition: via.condition ?? first.condition }, first.route);
  offerForLikelyModels(call, Object.fromEntries(body.content.entries), via, first.route);
}

/** A model that no call in this file is seen to use is checked for what it says by itself. */
export function offerModel(call: Invocation, { made, fields, route }: ChatModel, via: Via): void {
  offerRequest(call, bodyOf(call, fields), via, route, made);
  offerForLikelyModels(call, fields, via, route);
}

/** A tool that no call in this file is seen to use counts in a project that has the framework's package for Claude. */
export function offerFrameworkTool(call: Invocation, made: Term, tool: () => Term, via: Via): void {
  if (call.scope.program !== call.run.main || !usesClaude(call.run, via)) return;
  offerUnusedTool(call.scope, tool(), { ...via, condition: IF_CLAUDE }, made);
}

/** Reads `provider:id` or `provider/id`. An id without a provider is Claude's when it starts as Claude's do. */
export function claudeIdIn(term: Term, separator: ":" | "/"): Term | "other" | undefined {
  const prefix = `anthropic${separator}`;
  if (term.kind === "string") {
    if (term.value.startsWith(prefix)) return { ...term, value: term.value.slice(prefix.length), prefix };
    return term.value.startsWith("claude") ? term : "other";
  }
  const start = term.kind === "unknown" && term.origin?.kind === "text" ? textOf(term.origin.parts[0]) : undefined;
  if (!start?.includes(separator)) return undefined;
  return start.startsWith(prefix) ? opaque(term) : "other";
}

/** A model that is given by such an id alone. */
export function modelNamed(term: Term, separator: ":" | "/", url?: Value): ModelReading {
  const id = claudeIdIn(term, separator);
  return typeof id === "object" ? { made: term, fields: { model: id }, route: { url, version: OLD_API_VERSION } } : id;
}

function bodyOf({ run, span }: Invocation, fields: Record<string, Part>): Term {
  // Every framework has a default for the limit.
  const defaults = built(run, span, {
    model: opaque(span),
    max_tokens: opaque(span),
    messages: anyMessages(run, span),
  });
  return merged(run, span, [defaults, built(run, span, fields)]);
}

/** Claude through Bedrock, Vertex or a gateway. They take another format, and hand the tools on. */
function isRelayed(model: Term): boolean {
  const { args = [model], keywords } = makingOf(model) ?? {};
  const given = [...args, keywords ?? []].flat().flatMap((term) => (term.kind === "object" ? contentsOf(term) : term));
  return given.flatMap(leavesOf).some((term) => RELAYED_ID.test(textOf(term) ?? ""));
}

function isClaude(reading: ModelReading): reading is ChatModel {
  return typeof reading === "object";
}

function hasSameUrl({ route }: ChatModel, other: ChatModel): boolean {
  const [own, others] = [route.url, other.route.url].map((url) => (url?.kind === "string" ? url.value : undefined));
  return own === others;
}

/** Whether the project has the framework's own package for Claude, or else imports it or names a model of Claude's. */
export function usesClaude(run: Run, via: Via): boolean {
  const { registry, package: name = "", claudeSign } = libraryNamed(via.library);
  if (name.includes("anthropic") && run.question.packageVersion(registry, name, run.main.source.uri)) return true;
  return claudeSign !== undefined && projectHas(run, traitOf(claudeSign));
}

/** Prose and links are no sign. */
const traitOf = memoised((sign: string): Trait => {
  const text = new RegExp(sign);
  const isSign = (word: string): boolean => text.test(`"${word}"`) && !/\s|:\/\//.test(word);
  const isIn = (module: Module): boolean =>
    importsIn(module).some(isSign) || stringsIn(module).some(({ node }) => isSign(String(node.value)));
  return { text, isIn: perObject(isIn), anywhere: true };
});
