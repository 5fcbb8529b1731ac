import { findToolType } from "../../catalog/tool-types";
import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";
import { get, isUnset, itemsOf, stringAt, stringsIn } from "../../values/access";
import type { Edit } from "../../values/edit";
import { insert, set } from "../../values/edit";
import type { ObjectValue, StringValue } from "../../values/value";

export function familyOf(tool: Tool): string | undefined {
  return findToolType(tool.type)?.family;
}

/** No tool can exist but `request.tools`. An opening compaction block carries the tool changes of what it replaces. */
export function listsAllTools({ toolList, conversation }: Request): boolean {
  return toolList.complete && !conversation.messages[0]?.blocks.some(carriesToolChanges);
}

/** No tool can exist but those that are listed, and the type of each is known. */
export function knowsAllTypes(request: Request): boolean {
  return listsAllTools(request) && request.tools.every(({ type }) => type === "custom" || findToolType(type));
}

/** The name of every tool but the members of toolsets. Undefined when there may be others, as on an MCP server. */
export function declaredNames(request: Request): string[] | undefined {
  const names = request.tools.filter(({ type }) => !findToolType(type)?.toolset).map(({ name }) => name);
  return listsAllTools(request) && names.every((name) => name !== undefined) ? names : undefined;
}

/** No tool is hidden, and each one shows what kind it is. */
export function showsAllTools(request: Request): boolean {
  return listsAllTools(request) && request.tools.every(({ type }) => type !== undefined);
}

/** Any date counts, since a newer version may exist. */
export function hasWaitTool({ tools }: Request): boolean {
  return tools.some(({ type }) => type?.startsWith("wait_"));
}

/** A tool's `allowed_callers`: empty when it has none, undefined when they cannot all be read. */
export function callersOf(tool: Tool): string[] | undefined {
  const callers = get(tool.value, "allowed_callers");
  const known = stringsIn(callers);
  return known.length === itemsOf(callers).length ? known.map(({ value }) => value) : undefined;
}

/** The entry of `allowed_callers` that lets code execution call the tool. */
export function codeCallerOf(tool: Tool): StringValue | undefined {
  const callers = get(tool.value, "allowed_callers");
  if (callers.kind !== "array") return undefined;
  return stringsIn(callers).find(({ value }) => value.startsWith("code_execution_"));
}

/** Undefined when the list is there but is not written out, or another tool has one of the names. */
export function addTools(body: ObjectValue, drafts: Record<string, string>[]): Edit[] | undefined {
  const tools = get(body, "tools");
  const isTaken = (name: string): boolean => itemsOf(tools).some((tool) => stringAt(tool, "name") === name);
  if (drafts.some(({ name }) => name !== undefined && isTaken(name))) return undefined;
  if (tools.kind === "array") return [insert(tools, drafts)];
  return isUnset(tools) ? [set(body, "tools", drafts)] : undefined;
}

/** The characters in the descriptions of all custom tools and their parameters. */
export function descriptionLength({ schemas }: Request): number {
  let length = 0;
  for (const { tool, subschemas } of schemas) {
    if (!tool) continue;
    length += stringAt(tool.value, "description")?.length ?? 0;
    for (const { value } of subschemas) length += stringAt(value, "description")?.length ?? 0;
  }
  return length;
}

function carriesToolChanges({ type, value }: Block): boolean {
  return type === "compaction" && !isUnset(get(value, "tool_changes"));
}
