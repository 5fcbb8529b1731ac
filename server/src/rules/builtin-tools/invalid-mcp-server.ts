import { get, itemsOf } from "../../values/access";
import { replace } from "../../values/edit";
import { DOCS, requests } from "../common/examples";
import type { Rule } from "../rule";
import { quote } from "../wording";

const SERVER = { type: "url", name: "weather" };

export const invalidMcpServer: Rule = {
  id: "invalid-mcp-server",
  level: "error",
  summary: "An MCP server's URL is not HTTPS, or its name is taken.",
  why: "Anthropic's side connects to the server, so it needs a public `https://` URL. Toolsets find it by a unique name.",
  source: `${DOCS}/agents-and-tools/mcp-connector`,
  example: requests(
    { mcp_servers: [{ ...SERVER, url: "http://example.com/mcp" }] },
    { mcp_servers: [{ ...SERVER, url: "https://example.com/mcp" }] },
    { tools: [{ type: "mcp_toolset", mcp_server_name: "weather" }] },
  ),
  request(body, _request, report) {
    const taken = new Set<string>();
    for (const server of itemsOf(get(body, "mcp_servers"))) {
      const [name, url] = [get(server, "name"), get(server, "url")];
      if (name.kind === "string" && taken.has(name.value))
        report({ at: name, message: `Another MCP server is named ${quote(name.value)}. Give each its own name.` });
      if (name.kind === "string") taken.add(name.value);
      // Anything without a scheme may be a template's slot. The message leaves the URL out, as it may hold a token.
      if (url.kind !== "string" || !/^(?!https:)[a-z]+:\/\//i.test(url.value)) continue;
      report({
        at: url,
        message: 'An MCP server\'s URL must start with "https://", and be reachable from the internet.',
        fixes: () => [
          { title: 'Use "https://"', safety: "unsafe", edits: [replace(url, url.value.replace(/^\w+/, "https"))] },
        ],
      });
    }
  },
};
