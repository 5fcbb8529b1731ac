import type { Tool } from "../../request/tools";
import { get, itemsOf, stringAt } from "../../values/access";
import { remove, set } from "../../values/edit";
import type { ObjectValue, StringValue } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { fixWith } from "../common/fixes";
import { addTools, knowsAllTypes } from "../common/tools";
import type { Fault, Fix, Rule } from "../rule";
import { nearMiss, quote } from "../wording";

/** Under this beta a server needs no toolset. */
const FIRST_MCP_BETA = "mcp-client-2025-04-04";

export const mcpServerMismatch: Rule = {
  id: "mcp-server-mismatch",
  level: "error",
  summary: "`mcp_servers` and the `mcp_toolset` entries do not pair up.",
  why: `Each server needs exactly one toolset, and each toolset a server of that name. A request without any toolset is
right under the deprecated beta \`${FIRST_MCP_BETA}\`, so that is a warning when the headers cannot be seen.`,
  source: `${DOCS}/agents-and-tools/mcp-connector`,
  example: requests(
    { tools: [{ type: "mcp_toolset", mcp_server_name: "wether" }] },
    { tools: [{ type: "mcp_toolset", mcp_server_name: "weather" }] },
    { mcp_servers: [{ type: "url", name: "weather", url: "https://example.com/mcp" }] },
  ),
  request(body, request, report) {
    const names = itemsOf(get(body, "mcp_servers")).map((server) => get(server, "name"));
    const toolsets = request.tools.filter(({ type }) => type === "mcp_toolset");
    if (names.length === 0 && toolsets.length === 0) return;
    const servers = names.filter((name) => name.kind === "string");
    const serverOf = (toolset: Tool): string | undefined => stringAt(toolset.value, "mcp_server_name");
    const unused = servers.filter(({ value }) => !toolsets.some((toolset) => serverOf(toolset) === value));
    const strays = toolsets.filter((toolset) => !servers.some(({ value }) => value === serverOf(toolset)));
    if (servers.length === names.length)
      for (const stray of strays) if (serverOf(stray) !== undefined) report(strayFault(stray, unused));
    // A toolset that a later message adds may redefine a listed one.
    const listed = toolsets.filter((toolset) => request.toolList.tools.includes(toolset) && !strays.includes(toolset));
    for (const [index, toolset] of listed.entries())
      if (listed.slice(0, index).some((other) => serverOf(other) === serverOf(toolset))) report(repeatFault(toolset));
    if (strays.length > 0 || !knowsAllTypes(request) || request.target.betas?.includes(FIRST_MCP_BETA)) return;
    const level = request.target.betas || toolsets.length > 0 ? "error" : "warning";
    for (const at of unused)
      report({
        at,
        level,
        message: `No toolset uses the MCP server ${quote(at.value)}. Add an "mcp_toolset" for it to "tools"; only the deprecated beta ${FIRST_MCP_BETA} needs none.`,
        fixes: () => addToolsets(body, unused),
      });
  },
};

function strayFault({ value }: Tool, unused: StringValue[]): Fault {
  const name = stringAt(value, "mcp_server_name") ?? "";
  const names = unused.map((server) => server.value);
  const meant = nearMiss(name, names) ?? (names.length === 1 ? names[0] : undefined);
  return {
    at: get(value, "mcp_server_name"),
    message: `No MCP server is named ${quote(name)}. ${meant ? `Use ${quote(meant)}` : 'Add it to "mcp_servers"'}.`,
    fixes: () =>
      meant ? [{ title: `Use ${quote(meant)}`, safety: "unsafe", edits: [set(value, "mcp_server_name", meant)] }] : [],
  };
}

function repeatFault({ value }: Tool): Fault {
  return {
    at: get(value, "mcp_server_name"),
    message: "This MCP server already has a toolset. Merge the two into one.",
    fixes: () => [{ title: "Remove this toolset and its settings", safety: "manual", edits: [remove(value)] }],
  };
}

function addToolsets(body: ObjectValue, servers: StringValue[]): Fix[] {
  const drafts = servers.map((server) => ({ type: "mcp_toolset", mcp_server_name: server.value }));
  return fixWith("Add a toolset with all the server's tools", "unsafe", addTools(body, drafts));
}
