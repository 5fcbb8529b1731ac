import { findToolType } from "../../catalog/tool-types";
import type { Block } from "../../request/conversation";
import { isServerResult } from "../../request/pairing";
import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";
import { get, getPath } from "../../values/access";
import type { JsonObject } from "../../values/value";
import { headOf } from "../common/blocks";
import { chat, DOCS, QUESTION } from "../common/examples";
import type { Report, Rule } from "../rule";
import { quote } from "../wording";

const BASH = { tools: [{ type: "bash_20250124", name: "bash" }] };

export const invalidToolChange: Rule = {
  id: "invalid-tool-change",
  level: "error",
  summary: "A `tool_addition` or `tool_removal` asks for a change that cannot be made there.",
  why:
    "An inline definition may replace a tool of the same kind, but cannot take the name of another kind of tool. The " +
    "computer tool cannot be defined inline: declare it in `tools` and add it by reference. The tools cannot change " +
    "while an assistant turn is paused.",
  apiErrors: ["tool_name_conflict"],
  source: `${DOCS}/build-with-claude/mid-conversation-system-messages`,
  example: { bad: chat([QUESTION, addition("bash")], BASH), good: chat([QUESTION, addition("run_script")], BASH) },
  blocks: {
    tool_addition(block, request, report) {
      checkPlace(block, request, report);
      const definition = getPath(block.value, "tool", "definition");
      const tool = request.tools.find(({ value }) => value === definition);
      if (tool) checkDefinition(tool, request.tools, report);
    },
    tool_removal: checkPlace,
  },
};

function checkPlace(block: Block, _request: Request, report: Report): void {
  const { role, previous } = block.message.turn;
  const last = role === "system" && previous?.role === "assistant" && previous.blocks.at(-1);
  if (!last || !isServerResult(last)) return;
  report({
    at: headOf(block),
    message: "The tools cannot change during a paused turn. Move this behind the next user turn.",
  });
}

function checkDefinition(tool: Tool, tools: Tool[], report: Report): void {
  const kind = kindOf(tool);
  if (tool.type?.startsWith("computer_2")) {
    const message = 'The computer tool cannot be defined inline. Declare it in "tools" and add it by reference.';
    report({ at: get(tool.value, "type"), message });
    return;
  }
  if (tool.name === undefined || kind === undefined) return;
  const owner = tools.find(({ name }) => name === tool.name);
  if (!owner || (kindOf(owner) ?? kind) === kind) return;
  report({
    at: get(tool.value, "name"),
    message: `${quote(tool.name)} already names another kind of tool. Give this one a name of its own.`,
    related: [{ at: get(owner.value, "name"), message: "The other tool." }],
  });
}

function kindOf({ type }: Tool): string | undefined {
  return type === "custom" ? type : findToolType(type)?.family;
}

function addition(name: string): JsonObject {
  const tool = { type: "tool_definition", definition: { name, input_schema: { type: "object" } } };
  return { role: "system", content: [{ type: "tool_addition", tool }] };
}
