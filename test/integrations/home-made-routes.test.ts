import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";

const SCHEMA = '{"type": "object", "properties": {"port": {"type": "string"}}}';
const CLIENT = { "client.py": "import anthropic\ndef ask(tools):\n    client.messages.create(tools=tools)\n" };
const converting = (schema = "t.parameters", more = "") => ({
  "claude.ts": `${more}\nexport const forClaude = (tools) => tools.map((t) => ({ name: t.name, input_schema: ${schema} }))`,
});
const found = (name, text, files = {}) => problemsOf(analyseText(name, text, { files }));
const tool = (schema) =>
  `export const tideTool = { name: "tide", description: "Gives the tide.", parameters: ${schema} }`;

describe("a converter that does not write input_schema", () => {
  const method = (name) =>
    `class Tool:\n    def ${name}(self):\n        return {"name": self.name, "description": self.description, "parameters": self.schema}\n`;
  const WRONG = ['warning unknown-field "parameters"'];

  it("is known by its name, or by being the only one", () => {
    expect(found("base.py", method("as_anthropic_tool"))).toEqual(WRONG);
    expect(found("base.py", method("to_dict"), CLIENT)).toEqual(WRONG);
  });

  it("may be for another provider, or a step before the last", () => {
    expect(found("base.py", method("to_openai"), CLIENT)).toEqual([]);
    expect(found("base.py", method("to_dict"))).toEqual([]);
    const last = 'def convert(t):\n    return {"name": t["name"], "input_schema": t["parameters"]}\n';
    expect(found("base.py", method("to_dict"), { ...CLIENT, "last.py": last })).toEqual([]);
    expect(found("base.py", method("as_anthropic_tool"), { ...CLIENT, "last.py": last })).toEqual([]);
  });
});

describe("a definition among tools in the API's shape", () => {
  const spec = (key, schema = SCHEMA) => `SPEC = {"name": "tide", "description": "Gives it.", "${key}": ${schema}}\n`;
  const files = { ...CLIENT, "tools/wind.py": spec("input_schema").replace("tide", "wind") };

  it("needs their key", () => {
    expect(found("tools/tide.py", spec("parameters"), files)).toEqual(['warning unknown-field "parameters"']);
    expect(found("other/tide.py", spec("parameters"), files)).toEqual([]);
  });

  it("needs a root", () => {
    expect(found("tools/tide.py", spec("input_schema", "{}"), files)).toEqual(["warning schema-root-not-object {}"]);
  });
});

it("reads a table of parameters that the converter rebuilds", () => {
  const entries = "Object.entries(t.parameters).map(([key, p]) => [key, { type: p.type, description: p.description }])";
  const files = converting(`{ type: "object", properties: Object.fromEntries(${entries}) }`, 'url.replace("/", "")');
  const text = tool('{ "a b": { type: "float" } }').replace("tideTool", "tide: Tool");
  expect(found("tools/tide.ts", text, files)).toEqual([
    'warning invalid-property-key "a b"',
    'warning invalid-schema "float"',
  ]);
});

it("reads TypeBox", () => {
  const boxed = (schema) => found("tide.ts", `import { Type } from "@sinclair/typebox"; ${tool(schema)}`, converting());
  expect(boxed('Type.Object({ port: Type.Optional(Type.String({ description: "Where" })) })')).toEqual([]);
  expect(boxed('Type.Object({ "ids[]": Type.Array(Type.Number()) })')).toEqual([
    'warning invalid-property-key "ids[]"',
  ]);
  expect(boxed("Type.Union([Type.Object({}), Type.Object({ a: Type.Null() })])")).toEqual([
    expect.stringMatching(/^warning schema-root-/),
  ]);
});

it("compares the tool that the project's own client forces with those that it is given", () => {
  const call = (name) => `${tool(SCHEMA)}
export const plan = (llm) => llm.complete({ tools: [tideTool], toolChoice: { type: "tool", name: "${name}" } })`;
  expect(found("plan.ts", call("tide"), converting())).toEqual([]);
  expect(found("plan.ts", call("tides"), converting())).toEqual(['warning tool-choice-unknown-tool "tides"']);
  const asBody = call("tides").replace("toolChoice", "max_tokens: 9, tool_choice");
  expect(found("plan.ts", asBody, converting())).toEqual(['warning tool-choice-unknown-tool "tides"']);
});

it("wants a root in an empty schema that is sent as it is", () => {
  expect(found("tide.ts", tool("{}"), converting())).toEqual(["warning schema-root-not-object {}"]);
  expect(found("tide.ts", tool("{}"), converting('{ type: "object", ...t.parameters }'))).toEqual([]);
});

it("takes messages that only conditions add for no empty list", () => {
  const text = `import anthropic
def ask(question):
    messages = []
    if question:
        messages.append({"role": "user", "content": question})
    anthropic.Anthropic().messages.create(model=MODEL, max_tokens=9, messages=messages)\n`;
  expect(found("ask.py", text)).toEqual([]);
});

it("finds two tools with one name in a folder, however they are gathered", () => {
  const spec = (text) => `SPEC = {"name": "tide", "description": "${text}", "input_schema": ${SCHEMA}}\n`;
  const files = { "tools/tide.py": spec("Gives the tide.") };
  expect(found("tools/wind.py", spec("Gives the wind."), files)).toEqual(['warning duplicate-tool-name "tide"']);
  expect(found("tools/wind.py", spec("Gives the tide."), files)).toEqual([]);
});

describe("a decorator or a registry of the project's own", () => {
  const files = {
    "claude.py": 'def convert(t):\n    return {"name": t.name, "input_schema": t.parameters}\n',
    "registry.py": "def tool(*args, **options):\n    return lambda function: keep(function, args, options)\n",
  };
  const decorated = (line) => found("tide.py", `from registry import tool\n${line}\ndef tide(port: str): ...\n`, files);
  const NAME = ['warning invalid-tool-name "tide.get"'];

  it.each([
    ['@tool("tide.get")', NAME],
    ['@tool(name="tide.get", description="Gives it.")', NAME],
    [`@tool(parameters=${SCHEMA.replace("string", "str")})`, ['warning invalid-schema "str"']],
    [`@tool({"name": "tide.get", "description": "Gives it.", "input_schema": ${SCHEMA}})`, NAME],
    ['@tool("tide")', []],
    ['@tool("Get Tide")', ['warning invalid-tool-name "Get Tide"']],
    ['@tool("Gives it.")', []],
    ['@tool("Gives the next high tide")', []],
  ])("%s", (line, expected) => expect(decorated(line)).toEqual(expected));

  it("is not a package's", () => {
    expect(found("tide.py", 'from crewai.tools import tool\n@tool("Get Tide")\ndef tide(): ...\n', files)).toEqual([]);
  });
});
