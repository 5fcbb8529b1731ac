import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";

const SDK = { ts: 'import Anthropic from "@anthropic-ai/sdk";', py: "import anthropic" };
const MCP = 'import { Server } from "@modelcontextprotocol/sdk/server/index.js";';
const KEY = ["warning invalid-property-key"];

const rulesIn = (name, text, files) =>
  problemsOf(analyseText(name, text, { files: { ...files, [name]: text }, packages: { zod: "4.6.7" } })).map((each) =>
    each.split(" ", 2).join(" "),
  );

/** The same words where they are no code. */
const DISGUISES = {
  ts: (code) => [`/* ${code} */`, `export const help = \`For example: ${code}\`;`],
  py: (code) => [code.replace(/^/gm, "# "), `'''${code}'''`, `HELP = '''For example: ${code}'''`],
};

/** `code` changes the findings of `text` from `without` to `expected`, in another file or with `isHere` in the same. */
function decides(title, language, { text, code, files = {}, without = [], expected = [], isHere = false }) {
  const found = (added) =>
    isHere
      ? rulesIn(`main.${language}`, `${text}\n${added}\n`, files)
      : rulesIn(`main.${language}`, text, { ...files, [`other.${language}`]: `${added}\n` });
  it(title, () => {
    expect(found("")).toEqual(without);
    expect(found(code)).toEqual(expected);
    for (const words of DISGUISES[language](code)) expect(found(words), words).toEqual(without);
  });
}

describe("code decides, and a comment, a docstring or prose does not", () => {
  const zodTool = (schema) =>
    `import { z } from "zod"; export const tool = { name: "a", description: "A.", schema: ${schema} };`;

  for (const code of [MCP, 'const { FastMCP } = require("fastmcp");', 'if (method === "tools/list") list();'])
    decides(`that a project serves MCP: ${code}`, "ts", {
      text: zodTool("z.object({ $a: z.string() })"),
      code,
      expected: KEY,
    });

  decides("that a project serves MCP in Python", "py", {
    text: 'def add(app):\n    @app.tool(name="a b")\n    def find(query: str):\n        "Finds it."\n',
    code: "from mcp.server.fastmcp import FastMCP",
    expected: ["warning invalid-tool-name"],
  });

  const CONVERTS = "export const convert = (tool) => zodToJsonSchema(tool.schema);";
  const ROOT = ["warning schema-root-not-object"];
  const listTool = zodTool("z.array(z.string())");
  decides("that a server converts Zod itself", "ts", {
    text: listTool,
    files: { "server.ts": MCP },
    code: CONVERTS,
    expected: ROOT,
  });

  decides("that a server looks at a root's branches", "ts", {
    text: listTool,
    files: { "server.ts": MCP + CONVERTS },
    code: "export const first = (schema) => schema.anyOf[0];",
    without: ROOT,
  });

  for (const code of ['import { anthropic } from "@ai-sdk/anthropic";', 'const id = "anthropic/claude-opus-5-5";'])
    decides(`that a framework is used with Claude: ${code}`, "ts", {
      text: `import { tool } from "ai"; import { z } from "zod";
        export const find = tool({ description: "A.", inputSchema: z.object({ $a: z.string() }) });`,
      code,
      expected: KEY,
    });

  const sampling = `import { generateText } from "ai"; import { anthropic } from "@ai-sdk/anthropic";
    export const ask = (id, tools) => generateText({ model: anthropic(id), prompt: "Hi", tools, toolChoice: "required" });`;
  const FORCED = ["warning forced-tool-choice-unsupported"];
  decides("which model a project names", "ts", {
    text: sampling,
    code: 'export const id = "claude-opus-5-5";',
    expected: FORCED,
  });

  decides("that a project names a second model", "ts", {
    text: sampling,
    files: { "settings.ts": 'export const id = "claude-opus-5-5";' },
    code: 'export const small = "claude-haiku-4-5";',
    without: FORCED,
  });

  const BODY = '{ "model": "claude-opus-5-5", "max_tokens": 9, "messages": [{ "role": "user", "content": "Hi" }] }';
  const URL = '"https://api.anthropic.com/v1/messages"';
  decides("that a client has preset headers", "ts", {
    text: `import axios from "axios"; axios.post(${URL}, ${BODY}, { headers: { "x-api-key": key } });`,
    code: "axios.defaults.headers.common = versioned;",
    isHere: true,
    without: ["error invalid-header"],
  });

  for (const code of ["session.headers.update(versioned)", "session.headers[name] = value", "session.headers = all"])
    decides(`that a session has preset headers: ${code}`, "py", {
      text: `import requests\nsession = requests.Session()\ndef ask():\n    session.post(${URL}, json=${BODY}, headers={"x-api-key": key})`,
      code,
      isHere: true,
      without: ["error invalid-header"],
    });

  it("that a module is CommonJS", () => {
    const text = `${SDK.ts} import { MODEL } from "./all";
      new Anthropic().messages.create({ model: MODEL, max_tokens: 9, messages });`;
    const found = (all) => rulesIn("main.ts", text, { "all.js": all, "ids.js": 'export const MODEL = "claude-2.1";' });
    for (const words of DISGUISES.ts("module.exports = {}"))
      expect(found(`${words}\nexport * from "./ids";`)).toEqual(["error retired-model"]);
    expect(found('// module.exports\nif (ready) { exports.MODEL = "claude-2.1"; } else throw 1;')).toEqual([
      "error retired-model",
    ]);
  });

  const STRAY = ["warning missing-field", "warning unknown-field"];
  const result = '{ "type": "tool_result", "toolId": call.id, "content": "Done" }';
  const stray = {
    ts: `export const answer = (call) => ({ role: "user", content: [${result}] });`,
    py: `def answer(call):\n    return { "role": "user", "content": [${result}] }`,
  };
  for (const [language, code] of [
    ["ts", 'export interface Result { type: "tool_result"; toolId: string }'],
    ["ts", 'export const empty = { type: "tool_result", toolId: "" };'],
    ["py", 'class Result(TypedDict):\n    type: Literal["tool_result"]\n    toolId: str'],
  ])
    decides(`that a block is in the project's own format: ${code}`, language, {
      text: stray[language],
      files: { [`client.${language}`]: SDK[language] },
      code,
      without: STRAY,
    });

  decides("that a project calls the API", "py", { text: stray.py, code: SDK.py, expected: STRAY });

  for (const [language, code] of [
    ["ts", 'switch (message.role) { case "tool": convert(message); }'],
    ["py", 'if message["role"] in ("tool", "function"): convert(message)'],
    ["py", 'if message["role"] in {"tool"}: convert(message)'],
  ])
    decides(`that a role is converted: ${code}`, language, {
      text: `message = { "role": "tool", "content": [{ "type": "tool_result", "tool_use_id": call.id, "content": "Done" }] }`,
      files: { [`client.${language}`]: SDK[language] },
      code,
      without: ["warning foreign-message"],
    });
});
