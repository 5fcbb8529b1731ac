import { expect, it } from "vitest";
import { marksProject } from "../../server/src/readers/relevance";
import { project } from "../support/project";

it.each([
  'import Anthropic from "@anthropic-ai/sdk"',
  "from langchain_anthropic import ChatAnthropic",
  'headers = {"x-api-key": os.environ["ANTHROPIC_API_KEY"]}',
  'completion(model="claude-opus-5")',
  "from claude_agent_sdk import tool",
  "from mcp.server import Server",
  'import { createMcpHandler } from "mcp-handler"',
  'if (method === "tools/list") return',
  "client.messages.create(**params)",
  "fetch(base + '/v1/messages')",
])("takes %s for a sign that a project deals with Claude or MCP", (text) => {
  expect(marksProject(text, "file:///a.ts")).toBe(true);
});

it.each([
  "<title>Anthropic</title>",
  "// See CLAUDE.md, or an MCP-style server.",
  "client.beta.threads.messages.create(thread_id=id)",
  "twilio.messages.create({ body, to })",
  'client.chat.completions.create(max_tokens=5, tool_choice="auto", messages=[])',
])("takes %s for none", (text) => {
  expect(marksProject(text, "file:///a.ts")).toBe(false);
});

const TOOL = `export const tide = { name: "tide.get", description: "Gives the tide.", parameters: { type: "object", properties: {} } };`;
const CONVERTER = "export const convert = (all) => all.map((t) => ({ name: t.name, input_schema: t.parameters }));";

it.each([".", "tools", "tools/tide.ts"])("checks a tool under %s only once its project deals with Claude", (path) => {
  const report = (files) => project({ ".git/HEAD": "", "tools/tide.ts": TOOL, ...files }).run(["check", path]).stdout;
  expect(report({})).toContain("Nothing was checked");
  expect(report({ "wire/convert.ts": CONVERTER })).toContain("invalid-tool-name");
});
