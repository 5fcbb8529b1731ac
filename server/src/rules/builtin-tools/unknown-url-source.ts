import { toolReferences } from "../../request/tool-references";
import { get } from "../../values/access";
import { remove } from "../../values/edit";
import type { JsonObject } from "../../values/value";
import { requests, WEATHER_TOOL } from "../common/examples";
import { changeTo } from "../common/fixes";
import { declaredNames, familyOf } from "../common/tools";
import type { Rule } from "../rule";
import { nearMiss, quote } from "../wording";

export const unknownUrlSource: Rule = {
  id: "unknown-url-source",
  level: "error",
  summary: "A web fetch's `url_sources` names a tool that the request does not declare.",
  why: "`url_sources` says whose results may supply the URLs to fetch. Each tool that it names must be in `tools`.",
  source: "https://github.com/anthropics/anthropic-sdk-typescript/blob/sdk-v1.25.0/src/resources/messages/messages.ts",
  example: requests(
    { tools: [WEATHER_TOOL, fetchFrom("getWeather")] },
    { tools: [WEATHER_TOOL, fetchFrom("get_weather")] },
  ),
  request(_body, request, report) {
    if (
      !request.tools.some((tool) => familyOf(tool) === "web_fetch" && get(tool.value, "url_sources").kind === "object")
    )
      return;
    const names = declaredNames(request);
    for (const { kind, name, holder } of toolReferences(request)) {
      if (kind !== "urlSource" || !names || names.includes(name.value)) continue;
      const meant = nearMiss(name.value, names);
      report({
        at: name,
        message: `No tool is named ${quote(name.value)}. ${meant ? `Use ${quote(meant)}` : "Declare it, or remove this entry"}.`,
        fixes: () => [
          meant
            ? changeTo(name, meant, "unsafe")
            : { title: "Remove the entry", safety: "unsafe", edits: [remove(holder)] },
        ],
      });
    }
  },
};

function fetchFrom(name: string): JsonObject {
  const source = { type: "only", tools: [{ type: "tool_reference", name }] };
  return { type: "web_fetch_20250910", name: "web_fetch", url_sources: { client_tool_results: source } };
}
