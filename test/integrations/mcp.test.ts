import { describe, expect, it } from "vitest";
import { offeredTools } from "../../server/src/check/coverage";
import { check } from "../../server/src/library";
import { analyseText, problemsOf } from "../support/analyse";

const V1 = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; import { z } from "zod";';
const V2 = 'import { McpServer } from "@modelcontextprotocol/server"; import { z } from "zod";';
const SERVER = 'const server = new McpServer({ name: "s", version: "1" });';
const LOW_LEVEL = `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js"; const server = new Server({}, {});`;
const UNION = "z.union([z.object({ a: z.string() }), z.object({ b: z.string() })])";
const EITHER = '{ type: "object", anyOf: [{ required: ["a"] }] }';

const analysed = (text, files = {}, name = "main.ts") =>
  analyseText(name, text, { files: { ...files, [name]: text }, packages: { zod: "4.6.7" } });
const problems = (...args) => problemsOf(analysed(...args));
const listing = (tools) =>
  `${LOW_LEVEL} server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: ${tools} }));`;

describe("a registered tool", () => {
  it.each([
    ['server.tool("a.b", run)', ['warning invalid-tool-name "a.b"']],
    ['server.tool("a", "A.", { $top: z.number() }, run)', ["error invalid-property-key $top"]],
    ['server.tool("a", { $top: z.number() }, { title: "A b" }, run)', ["error invalid-property-key $top"]],
    ['server.tool("a", text, { $top: helper() }, run)', ["error invalid-property-key $top"]],
    ['server.tool("a", "A.", { "read only": true }, run)', []],
    [
      'server.registerTool("a", { inputSchema: z.object({ $a: z.string() }).shape }, run)',
      ["error invalid-property-key $a"],
    ],
    ['server.registerTool("a", { title: "A b", outputSchema: { $a: z.string() } }, run)', []],
    ['server.registerTool("a", { inputSchema: { b: z.object({ $a: z.string() }) } }, run)', []],
    [`server.registerTool("a", { inputSchema: ${UNION} }, run)`, []],
    ['server.registerPrompt("a b", { argsSchema: { $a: z.string() } }, run)', []],
    ['server.tool("a", run); server.tool("a", run)', ['error duplicate-tool-name "a"']],
    ['if (x) server.tool("a", run); else server.tool("a", run)', []],
    ['server.tool("a", run); new McpServer({}).tool("a", run)', []],
    ['const old = server.tool("a", run); old.remove(); server.tool("a", run)', []],
    ['on(() => server.tool("a", run)); on(() => server.tool("a", run))', []],
    ['for (const name of ["a", "b c"]) server.tool(name, run)', ['warning invalid-tool-name "b c"']],
    ['import * as vscode from "vscode"; vscode.lm.registerTool("a.b", {}, run)', []],
  ])("%s", (code, expected) => {
    expect(problems(`${V1}${SERVER}${code}`)).toEqual(expected);
  });

  it("is converted as the SDK's major version does", () => {
    const rules = (sdk, schema) =>
      problems(`${sdk}${SERVER} server.registerTool("a", { inputSchema: ${schema} }, run)`).map((each) =>
        each.split(" ", 2).join(" "),
      );
    expect(rules(V2, UNION)).toEqual(["warning schema-root-combinator"]);
    expect(rules(V1, "{ at: z.tuple([z.number()]) }")).toEqual(["warning invalid-schema"]);
    expect(rules(V2, "{ at: z.tuple([z.number()]) }")).toEqual([]);
  });

  it("is left alone where nothing says that the receiver is an MCP server", () => {
    expect(problems('export const add = (agent) => agent.tool("a b", "A.", {}, run)')).toEqual([]);
  });
});

describe("a list handler", () => {
  it.each([
    [`[{ name: "a", inputSchema: ${EITHER} }]`, ["warning schema-root-combinator anyOf"]],
    ['[{ name: "a", inputSchema: {} }]', ["error schema-root-not-object {}"]],
    ['[{ name: "a", title: "A", annotations: {}, inputSchema: { type: "object" } }, ...more]', []],
    [
      'names.map((name) => ({ name, inputSchema: { type: "object", properties: { $a: {} } } }))',
      ["error invalid-property-key $a"],
    ],
    ['["a b"]', []],
  ])("lists %s", (tools, expected) => {
    expect(problems(listing(tools))).toEqual(expected);
  });

  it("lists its tools as they are when it runs", () => {
    const code = `const tool = { name: "a", inputSchema: { type: "string" } }; ${listing("[tool]")} tool.inputSchema.type = "object";`;
    expect(problems(code).filter((each) => each.startsWith("error"))).toEqual([]);
  });
});

describe("a tool that is defined away from its server", () => {
  const TOOLS =
    'export const tools = [{ name: "a.b", description: "A.", inputSchema: { type: "object", properties: { $a: {} } } }];';
  const inProject = (main, text = TOOLS) =>
    problems(text, { "main.ts": `import { tools } from "./tools"; ${main}` }, "tools.ts");

  it("has the level that its listing gives it", () => {
    expect(inProject(listing("tools"))).toEqual(['warning invalid-tool-name "a.b"', "error invalid-property-key $a"]);
  });

  it("is reported once, at the tool, for a fault in a third file", () => {
    const files = {
      "shape.ts": 'import { z } from "zod"; export const Input = z.object({ $a: z.string() });',
      "tools.ts": `import { z } from "zod"; import { Input } from "./shape";
        export const tools = [{ name: "a", inputSchema: z.toJSONSchema(Input) }];`,
      "main.ts": `import { tools } from "./tools"; ${listing("tools")}`,
    };
    const found = Object.entries(files).map(([name, text]) => problems(text, files, name));
    expect(found).toEqual([[], ["error invalid-property-key z.toJSONSchema(Input)"], []]);
  });

  it("has warnings where no listing is seen", () => {
    expect(inProject(LOW_LEVEL)).toEqual(['warning invalid-tool-name "a.b"', "warning invalid-property-key $a"]);
  });

  it("is cleared of what the listing repairs, or may", () => {
    expect(
      inProject(listing("tools.map((t) => ({ ...t, name: clean(t.name), inputSchema: mend(t.inputSchema) }))")),
    ).toEqual([]);
  });

  it("is nothing in a project without a server", () => {
    expect(inProject('import { Client } from "@modelcontextprotocol/sdk/client/index.js";')).toEqual([]);
  });

  it.each([
    ['export default defineTool({ name: "a", description: "A.", schema: z.object({ $a: z.string() }) })', 1],
    [
      'export class FindTool extends Base { static toolName = "a"; description = "A."; argsShape = { $a: z.string() }; }',
      1,
    ],
    ['export const tools = { a: { description: "A.", parameters: z.object({ $a: z.string() }) } }', 1],
    [
      'import { FastMCP } from "fastmcp"; new FastMCP().addTool({ name: "a", description: "A.", parameters: z.object({ $a: z.string() }) })',
      1,
    ],
    ['export const a = tool("a", { description: "A.", input: z.object({ $a: z.string() }) })', 1],
    ['class ATool { get name() { return "a"; } get inputSchema() { return z.object({ $a: z.string() }); } }', 1],
    ['export const tools = { example: { description: "A.", params: { properties: { $a: 2 } } } }', 0],
    ['export default createTool("a", "Does it.", { $a: z.string() }, run)', 1],
    [
      'export class A extends BaseTool { constructor() { super("a", "Does it.", { type: "object", properties: { $a: {} } }); } }',
      1,
    ],
    [
      'export const tool = definePrompt({ name: "a", description: "A.", schema: z.object({ $a: z.string() }) }); const tools = []',
      0,
    ],
    [
      'export const tools = [{ type: "function", function: { name: "a", description: "A.", parameters: z.object({ $a: z.string() }) } }]',
      0,
    ],
  ])("is recognised in %s", (code, count) => {
    expect(inProject(LOW_LEVEL, `import { z } from "zod"; ${code}`)).toEqual(
      Array(count).fill("warning invalid-property-key $a"),
    );
  });

  it.each([
    ['import { createServer } from "mcp-server-kit";', 2],
    ['import { defineTool } from "@acme/mcp/server";', 2],
    ['import { createClient } from "@acme/mcp";', 0],
    ['import { createServer } from "node:http";', 0],
  ])("takes a framework for a server by what is imported: %s", (main, count) => {
    expect(inProject(main)).toHaveLength(count);
  });

  it.each([
    ["title", '{ find: { title: "Find it", PARTS } }', ['warning invalid-tool-name "Find it"']],
    ["slug", '[{ slug: "a.b", title: "Find it", PARTS }]', ['warning invalid-tool-name "a.b"']],
    ["name", '[{ name: "find", title: "Find it", PARTS }]', []],
  ])("is named by its %s where the project registers that", (key, tools, found) => {
    const main = `${V1} export const add = (server, tool) => server.registerTool(tool.${key}, {}, tool.run);`;
    const text = `import { z } from "zod"; const Find = z.object({ $a: z.string() });
      export const tools = ${tools.replace("PARTS", 'description: "Finds.", inputParams: Find.shape')};`;
    expect(inProject(main, text).sort()).toEqual(["warning invalid-property-key $a", ...found]);
  });

  it("takes the name that stands beside its configuration", () => {
    const text = 'export const a = { name: "a.b", definition: { description: "A.", inputSchema: {} }, handler };';
    expect(inProject(LOW_LEVEL, text)).toEqual(['warning invalid-tool-name "a.b"']);
  });

  it("keeps its schema in a project that also hands tools to Claude", () => {
    const text = `import { z } from "zod";
      export class FindTool { name = "a"; description = "A."; schema = made(); execute() {} }
      export class CountTool extends FindTool { name = "b"; description = "B."; argsShape = { $a: z.string() }; }`;
    const main = `${LOW_LEVEL} import { anthropic } from "@ai-sdk/anthropic";`;
    expect(inProject(main, text)).toEqual(["warning invalid-property-key $a"]);
  });

  it("counts once, however many files reach it", () => {
    const files = { "tools.ts": TOOLS, "main.ts": `import { tools } from "./tools"; ${listing("tools")}` };
    const subjects = Object.entries(files).flatMap(([name, text]) => analysed(text, files, name).subjects);
    expect([subjects.length, offeredTools(subjects).size]).toEqual([2, 1]);
  });
});

describe("the Agent SDK", () => {
  const IMPORTS = 'import { tool, createSdkMcpServer } from "@anthropic-ai/claude-agent-sdk"; import { z } from "zod";';
  it.each([
    ['export const a = tool("a.b", "A.", { $a: z.string() }, run)', ["error invalid-property-key $a"]],
    [
      'createSdkMcpServer({ tools: [tool("a", "A.", {}, run), tool("a", "B.", {}, run)] })',
      ['error duplicate-tool-name "a"'],
    ],
  ])("%s", (code, expected) => {
    expect(problems(IMPORTS + code)).toEqual(expected);
  });
});

describe("a tools/list answer", () => {
  const tools = [
    { name: "a", description: null, annotations: {}, inputSchema: { type: "object", properties: { "ids[]": {} } } },
    { name: "b.c", inputSchema: { type: "object" } },
  ];

  it.each([
    [tools, ""],
    [{ tools }, "tools."],
    [{ jsonrpc: "2.0", id: 1, result: { tools } }, "result.tools."],
  ])("is checked in a file and by the library, in form %#", (answer, path) => {
    expect(problems(JSON.stringify(answer), {}, "tools.json")).toEqual([
      'error invalid-property-key "ids[]"',
      'warning invalid-tool-name "b.c"',
    ]);
    expect(check(answer).map((each) => each.path)).toEqual([`${path}0.inputSchema.properties.ids[]`, `${path}1.name`]);
  });

  it("is not an editor's list of tools, nor a request with MCP's spelling", () => {
    const manifest = {
      contributes: { languageModelTools: tools.map((tool) => ({ ...tool, modelDescription: "A." })) },
    };
    expect(problems(JSON.stringify(manifest), {}, "package.json")).toEqual([]);
    const request = { model: "claude-opus-5-5", max_tokens: 9, messages: [{ role: "user", content: "Hi" }], tools };
    expect(check(request).map(({ rule }) => rule)).toContain("foreign-tool");
  });
});

describe("a project's own way to register a tool", () => {
  const KEY = "warning invalid-property-key $a";
  const ROOT = 'export default { name: "a", description: "A.", inputSchema: ';
  it.each([
    ['export const add = (server) => reg(server, "a", "Does it.", { $a: z.string() }, () => {})', [KEY]],
    ['register("a", { description: "A.", inputSchema: { $a: z.string() } }, () => {})', [KEY]],
    ['addPrompt(server, "a", "Does it.", { $a: z.string() }, () => {})', []],
    ['export const tool = { name: "a", description: "A.", parametersSchema: z.object({ $a: z.string() }) }', [KEY]],
    [
      'export const tool = { name: "a.b", description: "A.", inputSchema: undefined }',
      ['warning invalid-tool-name "a.b"'],
    ],
    ['add({ name: "a", description: "A.", inputShape: { $a: z.string() } })', [KEY]],
    ['const N = { a: "a" }; export class ATool { name = N.a; schema = z.object({ $a: z.string() }); }', [KEY]],
    [
      'export class A { @Tool({ name: "a", description: "A.", parameters: z.object({ $a: z.string() }) }) run() {} }',
      [KEY],
    ],
    ['export class ATool { name = "a"; schema = { $a: { type: z.string() } }; }', [KEY]],
    ['export const tool = { method: "a", name: "Find It", description: "A.", parameters: z.object({}) }', []],
    [`export const tool = { name: "a", description: "A.", schema: ${UNION} }`, []],
    [`${ROOT}{ type: "array" } }`, ['warning schema-root-not-object "array"']],
    [`${ROOT}{ type: "object", oneOf: [{}] } }`, ["warning schema-root-combinator oneOf"]],
  ])("%s", (code, expected) => {
    expect(problems(`import { z } from "zod"; ${code}`, { "server.ts": V1 })).toEqual(expected);
  });

  it.each([
    'export class ToolError extends BaseError { constructor(cause) { super("Tool failed", "It threw.", cause); } }',
    'export const note = (data) => logTool("first step", "It has begun.", data)',
    'logTool("first step", "It has begun.", {})',
  ])("is not any call with two texts: %s", (code) => {
    const files = { "server.ts": V1, "chat.ts": 'import { anthropic } from "@ai-sdk/anthropic";' };
    expect(problems(code, files, "tools.ts")).toEqual([]);
  });

  it("keeps a root that is no object where the server converts Zod itself", () => {
    const code = `import { z } from "zod"; export const tool = { name: "a", description: "A.", schema: z.array(z.string()) }`;
    const files = { "server.ts": `${LOW_LEVEL} export const convert = (tool) => zodToJsonSchema(tool.schema);` };
    expect(problems(code, files)).toEqual(["warning schema-root-not-object z.array(z.string())"]);
  });

  it("keeps the keys of a Zod schema through a converter that cannot be followed", () => {
    const code = `import { z } from "zod"; import { zodToJsonSchema } from "zod-to-json-schema"; import { clean } from "other";
      const Input = z.object({ $a: z.tuple([z.string()]) }); const toSchema = (schema) => clean(zodToJsonSchema(schema));
      ${listing('[{ name: "a", description: "A.", inputSchema: toSchema(Input) }]')}`;
    expect(problems(code)).toEqual([KEY]);
  });

  it("may be a framework's, which passes Zod on", () => {
    const code = `import { tool, z } from "@maker/mcp-ts-core";
      export default tool("a", { description: "A.", input: z.object({ $a: z.string().min(1) }) });`;
    expect(problems(code)).toEqual([KEY]);
  });
});
