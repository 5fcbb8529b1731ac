import { get, isUnset, stringAt, typeOf } from "../../../values/access";
import { type DraftObject, keep } from "../../../values/edit";
import type { ObjectValue, Property, Value } from "../../../values/value";
import { firstField, keepFirstField } from "../../common/drafts";
import { toolDraft } from "./convert-tool";

/** One of OpenAI's top-level parameters that needs more than a new name. */
export interface Parameter {
  /** Claude's way, for a message. */
  instead: string;
  /** The fields to merge into the body in its place. Undefined when too little is known. */
  convert(value: Value, body: ObjectValue): DraftObject | undefined;
}

export const PARAMETERS = new Map<string, Parameter>([
  ["response_format", { instead: '"output_config.format" with a JSON Schema', convert: responseFormat }],
  ["parallel_tool_calls", { instead: '"disable_parallel_tool_use" inside "tool_choice"', convert: parallelCalls }],
  ["reasoning_effort", { instead: '"output_config.effort"', convert: (value) => effort(value) }],
  ["reasoning", { instead: '"output_config.effort"', convert: (value) => effort(firstField(value, "effort")) }],
  ["user", { instead: '"metadata.user_id"', convert: (value) => ({ metadata: { user_id: keep(value) } }) }],
  ["stop", { instead: 'a list under "stop_sequences"', convert: stop }],
  ["functions", { instead: '"tools"', convert: functions }],
  ["function_call", { instead: '"tool_choice"', convert: functionCall }],
]);

export function convertParameter({ key, value }: Property, body: ObjectValue): DraftObject | undefined {
  return isUnset(value) ? {} : PARAMETERS.get(key)?.convert(value, body);
}

const MODES = new Map([
  ["auto", "auto"],
  ["none", "none"],
  ["any", "any"],
  ["required", "any"],
]);

/** Claude's form of another API's `tool_choice`. Undefined for one that is not recognisably another API's. */
export function convertToolChoice(choice: Value): DraftObject | undefined {
  if (choice.kind === "string") {
    const type = MODES.get(choice.value.toLowerCase());
    return type ? { type } : choice.value === "tool" ? { type: "any" } : { type: "tool", name: keep(choice) };
  }
  if (choice.kind !== "object" || choice.open) return undefined;
  const type = get(choice, "type");
  if (type.kind !== "absent" && stringAt(choice, "type") !== "function" && !firstField(choice, "function"))
    return undefined;
  const name = keepFirstField(firstField(choice, "function", "tool") ?? choice, "name");
  const mode = choice.properties.map(({ key }) => MODES.get(key)).find(Boolean);
  const disable_parallel_tool_use = keepFirstField(choice, "disable_parallel_tool_use");
  const isClaudes = type.kind === "absent" && firstField(choice, "name");
  if (name && !isClaudes) return { type: "tool", name, disable_parallel_tool_use };
  return mode ? { type: mode } : undefined;
}

function responseFormat(format: Value): DraftObject | undefined {
  if (stringAt(format, "type") === "text") return {};
  const schema = keepFirstField(firstField(format, "json_schema") ?? format, "schema");
  return schema && { output_config: { format: { type: "json_schema", schema } } };
}

function parallelCalls(allowed: Value, body: ObjectValue): DraftObject | undefined {
  if (allowed.kind !== "boolean") return undefined;
  const choice = get(body, "tool_choice");
  const type = convertToolChoice(choice)?.type ?? stringAt(choice, "type");
  if (allowed.value || type === "none") return {};
  if (choice.kind === "absent") return { tool_choice: { type: "auto", disable_parallel_tool_use: true } };
  return type ? { tool_choice: { ...convertToolChoice(choice), disable_parallel_tool_use: true } } : undefined;
}

function effort(level: Value | undefined): DraftObject | undefined {
  return level && { output_config: { effort: keep(level) } };
}

function stop(sequences: Value, body: ObjectValue): DraftObject | undefined {
  if (firstField(body, "stop_sequences")) return undefined;
  return { stop_sequences: typeOf(sequences) === "string" ? [keep(sequences)] : keep(sequences) };
}

function functions(list: Value, body: ObjectValue): DraftObject | undefined {
  if (list.kind !== "array" || get(body, "tools").kind !== "absent") return undefined;
  const tools = list.items.map(toolDraft);
  return tools.every((tool) => tool !== undefined) ? { tools } : undefined;
}

function functionCall(choice: Value, body: ObjectValue): DraftObject | undefined {
  const name = keepFirstField(choice, "name");
  const tool_choice = name ? { type: "tool", name } : convertToolChoice(choice);
  return tool_choice && get(body, "tool_choice").kind === "absent" ? { tool_choice } : undefined;
}
