import { get, getPath, isUnset, itemsOf, stringAt } from "../values/access";
import type { StringValue, Value } from "../values/value";
import type { Block } from "./conversation";
import { perRequest } from "./per-request";

/** A place that names a tool. */
export interface ToolReference {
  /** `found` is a `tool_reference` in a result; `change` one in a `tool_addition` or `tool_removal`. */
  kind: "definition" | "choice" | "call" | "found" | "change" | "urlSource" | "contextEdit";
  name: StringValue;
  /** The tool, block or other object that holds the name. */
  holder: Value;
}

type Add = (kind: ToolReference["kind"], holder: Value, name?: Value) => void;

/** Every known mention of a tool by name, definitions first. Members of toolsets and MCP servers are not included. */
export const toolReferences = perRequest(({ body, tools, conversation }): ToolReference[] => {
  const references: ToolReference[] = [];
  const add: Add = (kind, holder, name = get(holder, "name")) => {
    if (name.kind === "string") references.push({ kind, name, holder });
  };
  for (const tool of tools) add("definition", tool.value);
  for (const tool of tools) addUrlSources(get(tool.value, "url_sources"), add);
  if (body) add("choice", get(body, "tool_choice"));
  if (body) addContextEdits(getPath(body, "context_management", "edits"), add);
  for (const message of conversation.messages) for (const block of message.blocks) addFromBlock(block, add);
  return references;
});

function addUrlSources(sources: Value, add: Add): void {
  for (const source of ["client_tool_results", "server_tool_results"])
    for (const reference of itemsOf(getPath(sources, source, "tools"))) add("urlSource", reference);
}

function addContextEdits(edits: Value, add: Add): void {
  for (const edit of itemsOf(edits))
    for (const key of ["exclude_tools", "clear_tool_inputs"])
      for (const name of itemsOf(get(edit, key))) add("contextEdit", edit, name);
}

function addFromBlock({ type, value, children }: Block, add: Add): void {
  switch (type) {
    case "tool_use":
    case "server_tool_use":
      if (value.kind === "object" && (value.open || isUnset(get(value, "toolset_name")))) add("call", value);
      return;
    case "tool_result":
      for (const child of children)
        if (child.type === "tool_reference") add("found", child.value, get(child.value, "tool_name"));
      return;
    case "tool_search_tool_result":
      for (const found of itemsOf(getPath(value, "content", "tool_references")))
        add("found", found, get(found, "tool_name"));
      return;
    case "tool_addition":
    case "tool_removal":
      if (stringAt(get(value, "tool"), "type") === "tool_reference") add("change", get(value, "tool"));
  }
}
