import { findToolType } from "../../catalog/tool-types";
import type { Request } from "../../request/request";
import { get, isSet, itemsOf } from "../../values/access";
import type { ObjectValue } from "../../values/value";
import { DOCS, requests, WEATHER_TOOL } from "../common/examples";
import { changeField, removeField } from "../common/fixes";
import { declaredNames, listsAllTools } from "../common/tools";
import type { Fault, Fix, Rule } from "../rule";
import { nearMiss, quote, quoteList } from "../wording";
import { type Forcing, forcingOf, stopForcing } from "./support/forcing";

const MOST_NAMES_LISTED = 5;

export const toolChoiceUnknownTool: Rule = {
  id: "tool-choice-unknown-tool",
  level: "error",
  summary: "`tool_choice` forces a tool that the request does not declare.",
  why: `The name must match one in \`tools\` exactly, and \`any\` needs at least one tool. A toolset and its members cannot
be named. \`auto\` and \`none\` are fine without tools.`,
  apiErrors: ["Tool 'x' not found in provided tools", "tool_choice.any may only be specified while providing tools"],
  source: `${DOCS}/agents-and-tools/tool-use/define-tools`,
  example: requests(
    { tool_choice: { type: "tool", name: "getWeather" } },
    { tool_choice: { type: "tool", name: "get_weather" } },
    { tools: [WEATHER_TOOL] },
  ),
  request(body, request, report) {
    const forcing = forcingOf(body);
    if (!forcing || !listsAllTools(request) || isSet(get(body, "mcp_servers"))) return;
    const fault =
      request.tools.length === 0 ? withoutTools(body, request, forcing) : undeclared(body, request, forcing);
    if (fault) report(fault);
  },
};

function withoutTools(body: ObjectValue, { toolList: { value } }: Request, forcing: Forcing): Fault | undefined {
  if (value.kind !== "absent" && (value.kind !== "array" || itemsOf(value).length > 0)) return undefined;
  return {
    at: forcing.type,
    message: `tool_choice "${forcing.type.value}" forces a call, but the request has no tools. Add "tools", or remove "tool_choice".`,
    covers: [forcing.choice],
    fixes: () => [removeField(body, "tool_choice", "unsafe")],
  };
}

function undeclared(body: ObjectValue, request: Request, { choice, name }: Forcing): Fault | undefined {
  const names = name === undefined ? undefined : declaredNames(request);
  if (name === undefined || !names || names.includes(name)) return undefined;
  const at = get(choice, "name");
  const inToolset = request.tools.some(({ type }) => {
    const toolset = findToolType(type)?.toolset;
    return toolset?.name === name || toolset?.members.includes(name);
  });
  if (inToolset) {
    const message = `tool_choice cannot name a toolset or one of its members, such as ${quote(name)}. Use "auto".`;
    return { at, message, fixes: () => [stopForcing(body)] };
  }
  const meant = nearMiss(name, names) ?? (names.length === 1 ? names[0] : undefined);
  const offered = meant ? [meant] : names.length <= MOST_NAMES_LISTED ? names : [];
  const force = (other: string): Fix => ({
    title: `Force ${quote(other)} instead`,
    safety: meant ? "unsafe" : "manual",
    edits: changeField(body, "tool_choice", { name: other }),
  });
  return {
    at,
    message: `No tool is named ${quote(name)}. Declare it, or use ${quoteList(offered) || 'a name from "tools"'}.`,
    fixes: () => [...offered.map(force), stopForcing(body)],
  };
}
