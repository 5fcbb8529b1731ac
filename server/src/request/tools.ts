import { flagAt, get, isUncertain, isUnset, itemsOf, stringAt } from "../values/access";
import type { ObjectValue, Value } from "../values/value";

export interface Tool {
  value: ObjectValue;
  /** `custom` for a tool of the user's own, however that is spelt. Undefined when the text cannot tell. */
  type: string | undefined;
  name: string | undefined;
  strict: boolean | undefined;
}

export interface ToolList {
  /** The array, or whatever stands in its place. */
  value: Value;
  tools: Tool[];
  /** No other tool can be in the list. A listed tool's name may still be unknown. */
  complete: boolean;
}

export function toolOf(value: ObjectValue): Tool {
  const type = isUnset(get(value, "type")) ? "custom" : stringAt(value, "type");
  return { value, type, name: stringAt(value, "name"), strict: flagAt(value, "strict") };
}

/** `partial` says that more tools may exist elsewhere, as for a fragment or a continued thread. */
export function toolListOf(value: Value, partial: boolean): ToolList {
  const items = itemsOf(value);
  const tools = items.filter((item) => item.kind === "object").map(toolOf);
  return { value, tools, complete: !partial && !items.some(isUncertain) };
}

/** What is wrong for a custom tool's name or schema is refused for every other type too. */
export function mayBeCustom(tool: Tool): boolean {
  return tool.type === "custom" || tool.type === undefined;
}
