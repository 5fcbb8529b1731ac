import { findToolType } from "../../catalog/tool-types";
import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";

export function familyOf(tool: Tool): string | undefined {
  return findToolType(tool.type)?.family;
}

/** No tool can exist but those that are listed, and the type of each is known. */
export function knowsAllTypes({ toolList, tools }: Request): boolean {
  return toolList.complete && tools.every(({ type }) => type === "custom" || findToolType(type));
}

/** The name of every tool but the members of toolsets. Undefined when there may be others, as on an MCP server. */
export function declaredNames({ toolList, tools }: Request): string[] | undefined {
  const names = tools.filter(({ type }) => !findToolType(type)?.toolset).map(({ name }) => name);
  return toolList.complete && names.every((name) => name !== undefined) ? names : undefined;
}
