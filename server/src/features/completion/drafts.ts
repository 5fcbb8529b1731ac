import { isRecommendable, type ModelTable } from "../../catalog/models";
import type { Block } from "../../request/conversation";
import { exampleOf } from "../../request/schema/sample";
import type { Tool } from "../../request/tools";
import { get, stringAt } from "../../values/access";
import type { DraftObject } from "../../values/edit";
import { tabStop } from "./suggestion";

export const QUESTION = "What is the weather in Paris?";
export const TOOL_NAME = "get_weather";
export const MAX_TOKENS = 4096;

/** The newest model that anyone may call. */
export function defaultModel({ all }: ModelTable): string {
  return all.find(isRecommendable)?.id ?? "";
}

export function requestDraft(models: ModelTable): DraftObject {
  return {
    model: tabStop(defaultModel(models)),
    max_tokens: MAX_TOKENS,
    messages: [{ role: "user", content: tabStop(QUESTION) }],
  };
}

export function toolDraft(): DraftObject {
  return { ...toolHeading(), input_schema: toolSchema() };
}

export function strictToolDraft(): DraftObject {
  return { ...toolHeading(), strict: true, input_schema: { ...toolSchema(), additionalProperties: false } };
}

/** A call and its result, of the given tool if there is one. */
export function roundTripDrafts(tool: Tool | undefined, id: string): DraftObject[] {
  const input = tool ? exampleOf(get(tool.value, "input_schema")).example : { [tabStop("city")]: tabStop("Paris") };
  return [
    {
      role: "assistant",
      content: [{ type: "tool_use", id: tabStop(id), name: tool?.name ?? tabStop(TOOL_NAME), input }],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: tabStop(id), content: tabStop("Result") }] },
  ];
}

export function resultDrafts(calls: Block[]): DraftObject[] {
  return calls.map(({ id, value }, index) => ({
    type: "tool_result",
    tool_use_id: id,
    toolset_name: stringAt(value, "toolset_name"),
    content: tabStop(calls.length > 1 ? `Result ${index + 1}` : "Result"),
  }));
}

function toolHeading(): DraftObject {
  const description =
    "Gets the current weather in one city. Call it when the user asks about conditions now, not for forecasts. " +
    "It returns a short line with the temperature in Celsius.";
  return { name: tabStop(TOOL_NAME), description: tabStop(description) };
}

function toolSchema(): DraftObject {
  const city = { type: "string", description: tabStop("The name of the city, such as Paris.") };
  return { type: "object", properties: { [tabStop("city")]: city }, required: [tabStop("city")] };
}
