import { findToolType } from "../../catalog/tool-types";
import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";
import { get, getPath, itemsOf, stringAt } from "../../values/access";
import { type Edit, remove } from "../../values/edit";
import type { Value } from "../../values/value";
import { isOpaque } from "../common/blocks";
import { answered, DOCS, RESULT, TIDES_TOOL } from "../common/examples";
import { changeTo, fixWith } from "../common/fixes";
import { removeBlocks } from "../common/message-edits";
import { listsAllTools } from "../common/tools";
import type { Fault, Report, Rule } from "../rule";
import { nearMiss, quote } from "../wording";

export const unknownToolReference: Rule = {
  id: "unknown-tool-reference",
  level: "error",
  summary: "A reference names a tool or MCP server that the request does not define.",
  why:
    "The results of a tool search, and `tool_addition` and `tool_removal` blocks, point at tools by name. Keep each " +
    "such tool in `tools` for as long as the history refers to it.\n\nIt is a warning when messages that cannot be " +
    "seen may define the tool.",
  apiErrors: ["Tool reference 'x' not found in available tools", "tool_reference_unresolved"],
  source: `${DOCS}/agents-and-tools/tool-use/tool-search-tool`,
  example: {
    bad: answered([{ ...RESULT, content: [{ type: "tool_reference", tool_name: "get_tide" }] }], {
      tools: [TIDES_TOOL],
    }),
    good: answered([{ ...RESULT, content: [{ type: "tool_reference", tool_name: "get_tides" }] }], {
      tools: [TIDES_TOOL],
    }),
  },
  blocks: {
    tool_reference({ value }, request, report) {
      checkFound(value, request, report);
    },
    tool_search_tool_result({ value }, request, report) {
      for (const item of itemsOf(getPath(value, "content", "tool_references"))) checkFound(item, request, report);
    },
    tool_addition: checkChange,
    tool_removal: checkChange,
  },
};

function checkFound(reference: Value, request: Request, report: Report): void {
  const name = get(reference, "tool_name");
  // A search also finds the tools of an MCP server and the members of a toolset, which no entry names.
  if (name.kind !== "string" || request.tools.some((tool) => (tool.name ?? name.value) === name.value)) return;
  const fault = faultOf(name, "tool", namesOf(request.tools), request, () => [remove(reference)]);
  if (fault) report(fault);
}

function checkChange(block: Block, request: Request, report: Report): void {
  const reference = get(block.value, "tool");
  const type = stringAt(reference, "type");
  if (block.message.role !== "system" || !type?.endsWith("_reference")) return;
  const tools = toolsDefinedBy(block, request);
  const removal = (): Edit[] => removeBlocks([block]);
  const fault =
    type === "tool_reference"
      ? faultOf(get(reference, "name"), "tool", namesOf(tools), request, removal)
      : faultOf(get(reference, "server_name"), "MCP server", serversOf(tools), request, removal);
  if (fault) report(fault);
}

/** The listed tools, and the inline ones up to the end of this block's turn. */
function toolsDefinedBy({ message }: Block, { conversation, toolList, tools }: Request): Tool[] {
  if (tools.length === toolList.tools.length) return tools;
  const later = conversation.turns.slice(message.turn.index + 1).filter(({ role }) => role === "system");
  const definitions = new Set(
    later.flatMap(({ blocks }) => blocks.map(({ value }) => getPath(value, "tool", "definition"))),
  );
  return tools.filter((tool, index) => index < toolList.tools.length || !definitions.has(tool.value));
}

/** An undefined entry stands for a name that cannot be known. */
function namesOf(tools: Tool[]): (string | undefined)[] {
  return tools.flatMap(({ type, name }) => {
    const toolset = findToolType(type)?.toolset;
    if (toolset) return [toolset.name, ...toolset.members];
    return type === "mcp_toolset" ? [] : [name];
  });
}

function serversOf(tools: Tool[]): (string | undefined)[] {
  return tools
    .filter(({ type }) => (type ?? "mcp_toolset") === "mcp_toolset")
    .map(({ value }) => stringAt(value, "mcp_server_name"));
}

function faultOf(
  name: Value,
  what: string,
  names: (string | undefined)[],
  request: Request,
  removal: () => Edit[],
): Fault | undefined {
  const known = names.filter((each) => each !== undefined);
  if (name.kind !== "string" || known.length < names.length || known.includes(name.value)) return undefined;
  const { turns } = request.conversation;
  if (!listsAllTools(request)) return undefined;
  const meant = nearMiss(name.value, known);
  const mayBeDefined = turns.some(
    ({ role, blocks }) => role === undefined || (role === "system" && blocks.some(isOpaque)),
  );
  return {
    at: name,
    message: `No ${what} named ${quote(name.value)} is defined at this point. ${meant ? `Use ${quote(meant)}.` : 'Declare it in "tools".'}`,
    level: mayBeDefined ? "warning" : "error",
    fixes: () => (meant ? [changeTo(name, meant, "unsafe")] : fixWith("Remove the reference", "unsafe", removal())),
  };
}
