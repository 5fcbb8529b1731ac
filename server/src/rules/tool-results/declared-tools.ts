import type { Request } from "../../request/request";
import { get, isUnset } from "../../values/access";
import { type Draft, type Edit, insert, set } from "../../values/edit";
import type { ObjectValue } from "../../values/value";

/** Any date counts, since a newer version may exist. */
export function hasWaitTool({ tools }: Request): boolean {
  return tools.some(({ type }) => type?.startsWith("wait_"));
}

/** No tool is hidden, and each one shows what kind it is. */
export function showsAllTools({ toolList, tools }: Request): boolean {
  return toolList.complete && tools.every(({ type }) => type !== undefined);
}

export function addTool(body: ObjectValue, tool: Draft): Edit[] | undefined {
  const tools = get(body, "tools");
  if (tools.kind === "array") return [insert(tools, [tool])];
  return isUnset(tools) ? [set(body, "tools", [tool])] : undefined;
}
