import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";

const SCHEMA = '{"type": "object", "properties": {"port": {"type": "str"}}}';
const GOOD = '{"type": "object", "properties": {"port": {"type": "string"}}}';
const NAME = 'warning invalid-tool-name "tide.get"';
const TYPE = 'warning invalid-schema "str"';

const typeScript = (entries = "name: t.name, input_schema: t.parameters", more = "") => ({
  "claude.ts": `${more}\nexport const forClaude = (tools) => tools.map((t) => ({ description: t.description, ${entries} }))`,
});
const python = (schema = "t.parameters") => ({
  "claude.py": `def for_claude(tools):\n    return [{"name": t.name, "input_schema": ${schema}} for t in tools]\n`,
  "base.py": `from abc import ABC, abstractmethod
class Tool(ABC):
    @property
    @abstractmethod
    def name(self): ...
`,
});
const inTypeScript = (text, files = typeScript()) => problemsOf(analyseText("tide.ts", text, { files }));
const inPython = (text, files = python()) =>
  problemsOf(analyseText("tide.py", `from base import Tool\n${text}\n`, { files }));
const object = (schema = SCHEMA, name = "tide.get") =>
  `{ name: "${name}", description: "Gives the tide.", parameters: ${schema} }`;

describe("a tool is checked where it is defined", () => {
  it.each([
    ["an object", `export const tide = ${object()}`],
    ["OpenAI's shape", `export default { type: "function", function: ${object()} }`],
    ["an object for an unknown registry", `export const setUp = (agent) => agent.add(${object()})`],
    ["fields", `export class Tide { name = "tide.get"; inputSchema = ${SCHEMA} }`],
    ["getters", `export class Tide { get name() { return "tide.get" } getParameters() { return ${SCHEMA} } }`],
    ["a call of super", `export class T extends Tool { constructor() { super("tide.get", "Gives it.", ${SCHEMA}) } }`],
    ["a Map", `export const tools = new Map(); tools.set("tide.get", { description: "It.", parameters: ${SCHEMA} })`],
    ["a record", `export const tools = { "tide.get": { description: "It.", parameters: ${SCHEMA} } }`],
    ["a field beside the API's keys", `export const t = { name: "tide.get", input_schema: ${SCHEMA}, risk: "low" }`],
  ])("as %s", (_, text) => {
    expect(inTypeScript(text)).toEqual([NAME, TYPE]);
  });

  it.each([
    ["attributes over abstract properties", `class Tide(Tool):\n    name = "tide.get"\n    parameters = ${SCHEMA}`],
    [
      "properties",
      `class Tide(Tool):
    @property
    def name(self): return "tide.get"
    @staticmethod
    def get_schema(): return ${SCHEMA}`,
    ],
    [
      "fields of the constructor",
      `class Tide:\n    def __init__(self, name="tide.get"):\n        self.name = name\n        self.parameters = ${SCHEMA}`,
    ],
    [
      "keywords",
      `class Tide(Tool):\n    def __init__(self):\n        super().__init__(name="tide.get", parameters=${SCHEMA})`,
    ],
    [
      "attributes under a base that only annotates them",
      `class Base(Tool):\n    name: str\n    parameters: dict\nclass Tide(Base):\n    name = "tide.get"\n    parameters = ${SCHEMA}`,
    ],
    [
      "attributes beside an inherited converter",
      `class Base:\n    def get_json_schema(self): return {"name": self.name}\nclass TideTool(Base):\n    name = "tide.get"\n    params = ${SCHEMA}`,
    ],
    [
      "a schema that also validates",
      `import jsonschema\nT = dict(name="tide.get", parameters=${SCHEMA})\njsonschema.validate(given, T["parameters"])`,
    ],
    ["a decorator", `@registry.add("tide.get", "Gives the tide.", ${SCHEMA})\ndef tide(port): pass`],
  ])("in Python as %s", (_, text) => {
    expect(inPython(text)).toEqual([NAME, TYPE]);
  });

  it("with a Zod schema or a Pydantic model", () => {
    const zod = `import { z } from "zod/v4"; export const t = ${object("z.object({ $top: z.number() })", "a")}`;
    expect(inTypeScript(zod)).toEqual(["warning invalid-property-key $top"]);
    const model = `from pydantic import BaseModel, Field
class Input(BaseModel):
    top: int = Field(alias="$top")
class Tide(Tool):
    name = "tide"
    args_schema = Input`;
    expect(inPython(model)).toEqual(['warning invalid-property-key "$top"']);
    const decorated = `${model.split("class Tide")[0]}@tool("tide", "Gives the tide.", Input)\ndef tide(top): pass`;
    expect(inPython(decorated)).toEqual(['warning invalid-property-key "$top"']);
  });

  it("with a list of parameters, whose types count only where they are copied", () => {
    const text = `class Tide(Tool):
    name = "tide"
    description = "Gives the tide."
    parameters = [{"name": "port id", "type": "str", "description": "A port."}]`;
    const KEY = 'warning invalid-property-key "port id"';
    expect(inPython(text)).toEqual([KEY]);
    const copying = {
      ...python(),
      "schema.py": 'def of(p):\n    return {"type": p.type, "description": p.description}\n',
    };
    expect(inPython(text, copying)).toEqual([KEY, TYPE]);
  });

  it("beside a step that renames only the tools of MCP servers", () => {
    const bridge = "export const f = (t) => ({ name: mcpToolName(t), parameters: t.inputSchema })";
    expect(inTypeScript(`export const t = ${object(GOOD)}`, { ...typeScript(), "load.ts": bridge })).toEqual([NAME]);
  });

  it("in the author's words", () => {
    const [finding] = analyseText("tide.ts", `export const t = ${object('{ type: "array", properties: {} }', "a")}`, {
      files: typeScript(),
    })
      .findings()
      .filter(({ level }) => level === "warning");
    expect(finding.message).toMatch(/parameters.*if the tool goes to Claude as it is written/);
    expect(finding.message).not.toContain("input_schema");
  });

  it("as an error where an importer is seen to send it", () => {
    const files = {
      "main.ts": `import Anthropic from "@anthropic-ai/sdk"; import { tide } from "./tide";
      new Anthropic().messages.create({ ...settings, tools: [tide].map((t) => ({ name: t.name, input_schema: t.parameters })) })`,
    };
    expect(inTypeScript(`export const tide = ${object(GOOD)}`, files)).toEqual(['error invalid-tool-name "tide.get"']);
  });
});

describe("two tools with one name", () => {
  const files = {
    ...typeScript(),
    "a.ts": `export class ReadTool { name = "read"; parameters = ${GOOD} }`,
    "b.ts": `export const writeTool = ${object(GOOD, "read")}`,
  };
  const IMPORTS = 'import { ReadTool } from "./a"; import { writeTool } from "./b";';
  it.each([
    ["a list", "export const all = [new ReadTool(), writeTool]"],
    [
      "a registry",
      "export function setUp(registry) { registry.register(new ReadTool()); registry.register(writeTool) }",
    ],
  ])("are found in %s", (_, text) => {
    expect(inTypeScript(IMPORTS + text, files)).toEqual(["warning duplicate-tool-name writeTool"]);
  });

  it("may be versions of one tool", () => {
    const versions = [1, 2].map((number) => `class ReadToolV${number} { name = "read"; parameters = ${GOOD} }`);
    expect(inTypeScript(`${versions.join("\n")} export const all = [ReadToolV1, ReadToolV2]`, files)).toEqual([]);
  });
});

it("follows a client of the project's own that is made with a model", () => {
  const files = {
    "client.ts": `import Anthropic from "@anthropic-ai/sdk";
    export class Client {
      constructor(private model: string) {}
      ask(type) { return new Anthropic().messages.create({ ...rest, model: this.model, tool_choice: { type } }) }
    }`,
  };
  const text = 'import { Client } from "./client"; const client = new Client("claude-opus-5-6"); client.ask("any")';
  expect(inTypeScript(text, files)).toEqual(['error forced-tool-choice-unsupported "any"']);
});

describe("there is no finding", () => {
  const TIDE = `export const tide = ${object()}`;
  it.each([
    ["in a project that does not call Claude", TIDE, {}],
    ["on a command", `export class RollCommand { name = "/roll"; parameters = ${SCHEMA} }`],
    [
      "on an example",
      'export const toolExamples = { "a b": { description: "It.", params: { properties: { mass: 2 } } } }',
    ],
    ["on a response format", `export const format = { json_schema: { name: "a b", schema: ${SCHEMA} } }`],
    ["on what goes to another provider", `export const f = (c) => c.chat.completions.create({ tools: [${object()}] })`],
    ["on what goes to a package", `import { define } from "other-kit"; define(${object()})`],
    [
      "on a package's subclass",
      `import { Tool } from "other-kit"; export class T extends Tool { name = "a b"; parameters = ${SCHEMA} }`,
    ],
    ["after a repair in the file", `${TIDE}; tide.name = "tide"; tide.parameters.properties.port.type = "string"`],
    [
      "where the converter may repair both",
      TIDE,
      typeScript("name: safe(t.name), input_schema: clean(t.parameters)", 'import { safe, clean } from "kit"'),
    ],
    [
      "where an earlier step renames",
      `export const tide = ${object(GOOD)}`,
      {
        ...typeScript(),
        "list.ts": 'export const f = (t) => ({ name: t.name.replace(".", "_"), parameters: t.parameters })',
      },
    ],
    [
      "on a root that the converter rebuilds",
      `export const tide = ${object("{ properties: {}, anyOf: [] }", "a")}`,
      typeScript('name: t.name, input_schema: { type: "object", properties: t.parameters.properties }'),
    ],
  ])("%s", (_, text, files = undefined) => {
    expect(inTypeScript(text, files)).toEqual([]);
  });
});

describe("a schema that is a class of the project", () => {
  it("is read from its table of properties", () => {
    const files = {
      ...python("t.input_schema.to_dict()"),
      "base.py": `class Tool: ...
class Schema:
    def __init__(self, properties): self.properties = properties
class Parameter:
    def __init__(self, type): self.type = type
    def to_dict(self): return {"type": self.type, "description": ""}
`,
    };
    const code = `from base import Parameter, Schema
tide = Tool(name="tide", description="Gives the tide.", input_schema=Schema(properties={"the port": Parameter(type="str")}))`;
    expect(inPython(code, files)).toEqual(['warning invalid-property-key "the port"', TYPE]);
  });

  it.each([
    ["gives its own fields", "cls", ['warning invalid-property-key "the port"']],
    ["gives those of another model", "cls.arguments", []],
  ])("is the tool itself under a base that %s", (_, model, expected) => {
    const base = `from pydantic import BaseModel
class Tool(BaseModel):
    @classmethod
    def describe(cls): return {"name": cls.__name__, "parameters": ${model}.model_json_schema()}`;
    const code = 'from pydantic import Field\nclass Tide(Tool):\n    port: str = Field(alias="the port")';
    expect(inPython(code, { ...python(), "base.py": base })).toEqual(expected);
  });
});
