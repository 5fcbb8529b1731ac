import type { Tool } from "../../request/tools";
import { get, itemsOf, stringsIn } from "../../values/access";
import type { StringValue } from "../../values/value";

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
