import { CompletionItemKind } from "vscode-languageserver-types";
import { spellModelId } from "../../catalog/model-ids";
import { canAdvise, type Model } from "../../catalog/models";
import { findToolType, type Toolset } from "../../catalog/tool-types";
import { callingTurn } from "../../request/pairing";
import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";
import { get, itemsOf, stringAt } from "../../values/access";
import { blockAround, type Cursor, containerOf } from "../cursor/place";
import { modelCard, modelSummary } from "../hover/model-card";
import { callCard, calledName, toolCard } from "../hover/tool-card";
import { type Suggestion, valueSuggestion } from "./suggestion";

/** By object and field, the strings that name something in the model table or elsewhere in the request. */
const OFFERS = new Map<string, (place: Cursor) => Suggestion[]>([
  ["Request.model", ({ request }) => models(request, () => true)],
  ["FallbackParam.model", ({ request }) => models(request, () => true)],
  ["AdvisorTool20260301.model", ({ request }) => models(request, (model) => canAdvise(model, request.target.model))],
  ["ToolChoiceTool.name", ({ request }) => toolNames(choosableTools(request))],
  ["ToolUseBlockParam.name", calledNames],
  ["ToolUseBlockParam.toolset_name", ({ request }) => names(toolsetsOf(request).map(({ name }) => name))],
  ["ToolResultBlockParam.tool_use_id", unansweredIds],
  ["ToolResultBlockParam.toolset_name", echoedToolset],
  ["ToolReferenceBlockParam.tool_name", ({ request }) => toolNames(request.tools)],
  ["ToolChangeToolReference.name", ({ request }) => toolNames(request.tools)],
  ["WebFetchURLSourceToolReference.name", ({ request }) => toolNames(request.tools)],
  ["MCPToolset.mcp_server_name", serverNames],
]);

export function namesSomething(field: string): boolean {
  return OFFERS.has(field);
}

/** Undefined when the field, given as `Object.field`, names nothing. */
export function nameSuggestions(field: string, place: Cursor): Suggestion[] | undefined {
  return OFFERS.get(field)?.(place);
}

/** The tools that `tool_choice` may name: those that Claude calls itself. */
export function choosableTools({ tools }: Request): Tool[] {
  return tools.filter(({ name, value }) => {
    const callers = itemsOf(get(value, "allowed_callers"));
    const isDirect = callers.length === 0 || callers.some((each) => each.kind !== "string" || each.value === "direct");
    return name !== undefined && isDirect;
  });
}

function models({ target, root }: Request, fits: (model: Model) => boolean): Suggestion[] {
  const written = get(root, "model");
  const prefix = (written.kind === "string" && written.prefix) || "";
  if (target.otherMaker && !"claude".startsWith(target.modelId ?? "")) return [];
  return target.models.all
    .filter((model) => model.lifecycle !== "retired" && fits(model))
    .map((model) =>
      valueSuggestion(prefix + spellModelId(model, target.destination ?? "claude", "anthropic."), {
        detail: modelSummary(model),
        documentation: modelCard(model),
        deprecated: model.lifecycle === "deprecated",
      }),
    );
}

function toolNames(tools: Tool[]): Suggestion[] {
  return tools.flatMap((tool) =>
    tool.name ? valueSuggestion(tool.name, { kind: CompletionItemKind.Function, documentation: toolCard(tool) }) : [],
  );
}

function calledNames(place: Cursor): Suggestion[] {
  const { request } = place;
  const toolset = stringAt(containerOf(place), "toolset_name");
  const members = toolsetsOf(request)
    .filter(({ name }) => toolset === undefined || name === toolset)
    .flatMap(({ name, members }) => members.map((member) => valueSuggestion(member, { detail: `${name} toolset` })));
  const own = request.tools.filter(({ type }) => findToolType(type)?.runsOn !== "server");
  return toolset === undefined ? [...toolNames(own), ...members] : members;
}

function toolsetsOf({ tools }: Request): Toolset[] {
  return tools.flatMap(({ type }) => findToolType(type)?.toolset ?? []);
}

/** The id that is being replaced does not count as an answer. */
function unansweredIds(place: Cursor): Suggestion[] {
  const result = blockAround(place);
  const calls = (result && callingTurn(result.message.turn))?.blocks ?? [];
  return calls.flatMap((call) => {
    if (call.type !== "tool_use" || call.id === undefined || call.results.some((each) => each !== result)) return [];
    const described = { kind: CompletionItemKind.Reference, detail: calledName(call), documentation: callCard(call) };
    return valueSuggestion(call.id, described);
  });
}

function echoedToolset(place: Cursor): Suggestion[] {
  const call = blockAround(place)?.call;
  return names(call ? [stringAt(call.value, "toolset_name")] : toolsetsOf(place.request).map(({ name }) => name));
}

function serverNames({ request }: Cursor): Suggestion[] {
  return names(itemsOf(get(request.root, "mcp_servers")).map((server) => stringAt(server, "name")));
}

function names(texts: (string | undefined)[]): Suggestion[] {
  return texts.flatMap((text) => (text ? valueSuggestion(text, { kind: CompletionItemKind.Reference }) : []));
}
