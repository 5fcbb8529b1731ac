import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";

const problems = (files, name = Object.keys(files)[0]) => problemsOf(analyseText(name, files[name], { files }));

describe("two tools with one name, in Python", () => {
  const SERVER = 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("a")\n';
  const IMPORT = "from server import mcp\n";
  const tool = (name, doc) => `@mcp.tool()\ndef ${name}():\n    "${doc}"\n`;
  const FOUND = ["warning duplicate-tool-name find"];
  const project = (a, b, path = "tools/b.py") => ({ "tools/a.py": a, [path]: b, "server.py": SERVER });
  const [one, two] = [tool("find", "Finds a book."), tool("find", "Lends a book.")];

  it("are reported in both files of one server", () => {
    const files = project(IMPORT + one, IMPORT + two);
    expect([problems(files), problems(files, "tools/b.py")]).toEqual([FOUND, FOUND]);
  });

  it.each([
    ["each file has its own server", project(SERVER + one, SERVER + two)],
    ["they say the same", project(IMPORT + one, IMPORT + one)],
    ["the files share more names", project(IMPORT + one + tool("b", "B."), IMPORT + two + tool("b", "C."))],
    ["one is a test's", project(IMPORT + one, IMPORT + two, "tools/test_b.py")],
    ["one is the same file of another tree", project(IMPORT + one, IMPORT + two, "legacy/a.py")],
    ["one lies far away", project(IMPORT + one, IMPORT + two, "old/deep/down/b.py")],
    [
      "they are versions",
      { "a.py": SERVER + [one, two].map((code, at) => code.replace("()", `(version="${at}")`)).join("") },
    ],
    ["the other is a plain function", project(IMPORT + one, "def find(): ...")],
  ])("are left alone when %s", (_title, files) => expect(problems(files)).toEqual([]));

  it("are reported in one file when only one of them depends on a condition", () => {
    const under = (head, code) => `${head}\n${code.replace(/^(?=.)/gm, "    ")}`;
    expect(problems({ "a.py": SERVER + one + under("if writes:", two) })).toEqual(FOUND);
    expect(problems({ "a.py": SERVER + under("if writes:", one) + under("else:", two) })).toEqual([]);
  });
});

describe("two tools with one name, in TypeScript", () => {
  const SDK = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";';
  const defined = (text) => `export default { name: "find", description: "${text}", inputSchema: { type: "object" } };`;

  it("are reported in functions that are given the server", () => {
    const part = (text) => `${SDK} export function register(server) { server.tool("find", "${text}", run); }`;
    expect(problems({ "a.ts": part("Finds."), "b.ts": part("Lends.") })).toEqual([
      'warning duplicate-tool-name "find"',
    ]);
  });

  it("are reported when one helper registers both", () => {
    const helper = `${SDK} export const registerTool = (tool) => (server) => server.tool(tool.name, tool.description, run);`;
    const part = (text) =>
      `import { registerTool } from "./helper"; registerTool({ name: "find", description: "${text}", args: {} })(server);`;
    const files = { "a.ts": part("Finds."), "b.ts": part("Lends."), "helper.ts": helper };
    expect(problems(files)).toEqual(['warning duplicate-tool-name "find"']);
  });

  it("are reported where they are defined, unless a list shows them", () => {
    const tools = { "a.ts": defined("Finds."), "b.ts": defined("Lends.") };
    const listing = `${SDK} import a from "./a"; import b from "./b";
      server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [a, b] }));`;
    expect(problems({ ...tools, "server.ts": SDK })).toEqual(['warning duplicate-tool-name "find"']);
    expect(problems({ ...tools, "server.ts": listing })).toEqual([]);
    expect(problems({ ...tools, "server.ts": listing }, "server.ts")).toHaveLength(1);
  });
});

it("takes a handler that is stored under `tool` for no registration", () => {
  const text = `import type { CallToolRequest } from "@modelcontextprotocol/sdk/types.js";
    export const forward = (route, context) => route.tool({ method: "tools/call" }, context);`;
  expect(problems({ "main.ts": text })).toEqual([]);
});
