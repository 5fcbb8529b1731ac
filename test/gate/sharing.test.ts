import { describe } from "vitest";
import { leaves, mends, tool } from "./support";

const WRONG = tool('"find"', "parameters");
const MENDED = WRONG.replace('"parameters"', '«"parameters"|"input_schema"»');
const RULES = '{ "role": "system", "content": "Be brief." }';
const USER = '{ "role": "user", "content": "Hi" }';
const ALSO = "also uses this";

describe("a definition that nothing else reads", () => {
  mends("a constant", `const tools = [${MENDED}];\nHAIKU<tools, HI>;`);
  mends(
    "one that two requests need mended alike",
    `tools = [${MENDED}]\nHAIKU<tools=tools, HI>\nHAIKU<tools=tools, HI>`,
  );
  mends(
    "one whose other parts are read",
    `const tools = [${MENDED}];\nHAIKU<tools, HI>;\nshow(tools.map((t) => t.name), tools.length);`,
  );
  mends("one in a comprehension", `tools = [${MENDED}]\nHAIKU<tools=tools, HI>\nshow([t["name"] for t in tools])`);
  mends("a function's result", `const all = () => [${MENDED}];\nHAIKU<tools: all(), HI>;`);
  mends("a wrapper's argument", `def ask(tools):\n  HAIKU<tools=tools, HI>\nask(tools=[${MENDED}])`);
  mends(
    "a field",
    `class Bot:\n  def __init__(self):\n    self.tools = [${MENDED}]\n  def ask(self):\n    HAIKU<tools=self.tools, HI>\nBot().ask()`,
  );
  mends("a name that a script uses anew", `tools = [${MENDED}]\nHAIKU<tools=tools, HI>\ntools = other()\nserve(tools)`);
  mends(
    "a list that is only added to",
    `history = [«${RULES}, |»${USER}]\nhistory.append(${USER})\nHAIKU<messages=history«|, system="Be brief."»>`,
  );
  mends("an export that its importer only sends", `export const tools: Anthropic.Tool[] = [${MENDED}];`, {
    files: { "app.ts": 'import { tools } from "./main";\nHAIKU<tools, HI>;' },
  });
});

describe("a definition that something else reads", () => {
  leaves("one that is handed on", ALSO, `const tools = [${WRONG}];\nHAIKU<tools, HI>;\nserve({ tools });`);
  leaves("one that is printed", ALSO, `tools = [${WRONG}]\nHAIKU<tools=tools, HI>\nprint(json.dumps(tools))`);
  leaves("a key that is indexed", ALSO, `const tools = [${WRONG}];\nHAIKU<tools, HI>;\nuse(tools[0].parameters);`);
  leaves(
    "a key that is unpacked",
    ALSO,
    `const tools = [${WRONG}];\nHAIKU<tools, HI>;\nfor (const { parameters } of tools) use(parameters);`,
  );
  leaves(
    "a key that is tested",
    ALSO,
    `tools = [${WRONG}]\nHAIKU<tools=tools, HI>\nuse([t for t in tools if "parameters" in t])`,
  );
  leaves("a key that is fetched", ALSO, `t = ${WRONG}\nHAIKU<tools=[t], HI>\nuse(t.get("parameters"))`);
  leaves(
    "one read through a second name",
    ALSO,
    `const tools = [${WRONG}], same = tools;\nHAIKU<tools, HI>;\nserve(same);`,
  );
  leaves("one read in a closure", ALSO, `const tools = [${WRONG}];\nHAIKU<tools, HI>;\nroute("/tools", () => tools);`);
  leaves(
    "one read by a function",
    ALSO,
    `def keys(t): return t["parameters"]\nt = ${WRONG}\nHAIKU<tools=[t], HI>\nkeys(t)`,
  );
  leaves(
    "a function's result with two users",
    ALSO,
    `const all = () => [${WRONG}];\nHAIKU<tools: all(), HI>;\nserve(all());`,
  );
  leaves(
    "a field with two users",
    ALSO,
    `class Bot {\n  tools = [${WRONG}];\n  ask() { HAIKU<tools: this.tools, HI>; }\n}\nconst bot = new Bot();\nbot.ask();\nconsole.log(bot.tools);`,
  );
  leaves(
    "a field of an instance that is handed on",
    ALSO,
    `class Bot:\n  def __init__(self): self.tools = [${WRONG}]\n  def ask(self): HAIKU<tools=self.tools, HI>\nbot = Bot()\nbot.ask()\nsave(vars(bot))`,
  );
  leaves(
    "a field of one that saves itself",
    ALSO,
    `class Bot {\n  tools = [${WRONG}];\n  ask() { HAIKU<tools: this.tools, HI>; save(JSON.stringify(this)); }\n}\nnew Bot().ask();`,
  );
  leaves(
    "one that is reached by reflection",
    "other files",
    `tools = [${WRONG}]\nHAIKU<tools=tools, HI>\nserve(globals()[name])`,
  );
  leaves(
    "a list that is indexed",
    ALSO,
    `history = [${RULES}, ${USER}]\nHAIKU<messages=history>\nprint(history[1]["content"])`,
  );
  leaves(
    "a list that is counted",
    ALSO,
    `const messages = [${RULES}, ${USER}];\nHAIKU<messages>;\nif (messages.length > 1) stop();`,
  );
  leaves("a list that is trimmed", ALSO, `history = [${RULES}, ${USER}]\nHAIKU<messages=history>\nhistory.pop(1)`);
  leaves(
    "a list that two requests send",
    "also changes the request",
    `const messages = [${RULES}, ${USER}];\nHAIKU<messages>;\nHAIKU<messages>;`,
  );
  leaves(
    "parameters that are logged",
    ALSO,
    `const p = { model: "claude-opus-5-6", max_tokens: 9, top_k: 5, HI };\nclient.messages.create(p);\nconsole.log(p.top_k);`,
  );
  leaves(
    "a shared base that Python cannot override",
    "also changes",
    `base = dict(top_k=5)\nOPUS<HI, **base>\nHAIKU<HI, **base>`,
  );
});

describe("importers", () => {
  const exported = `export const tools = [${WRONG}];\nHAIKU<tools, HI>;`;
  const python = `tools = [${WRONG}]\nHAIKU<tools=tools, HI>`;
  leaves("a direct one", "mcp.ts", exported, { files: { "mcp.ts": 'import { tools } from "./main";\nserve(tools);' } });
  leaves("one behind an index", "mcp.ts", exported, {
    files: { "all.ts": 'export * from "./main";', "mcp.ts": 'import * as all from "./all";\nserve(all.tools);' },
  });
  leaves("a late one", "mcp.ts", exported, { files: { "mcp.ts": 'serve((await import("./main")).tools);' } });
  leaves("one that unpacks a late import", "other files", exported, {
    files: { "mcp.ts": 'const { tools } = await import("./main");\nserve(tools);' },
  });
  leaves("one that loads by name", "other files", exported, {
    files: { "mcp.ts": "for (const name of names) serve((await import(name)).tools);" },
  });
  leaves("one in CommonJS", "mcp.js", `const tools = [${WRONG}];\nHAIKU<tools, HI>;\nmodule.exports = { tools };`, {
    files: { "mcp.js": 'const { tools } = require("./main");\nserve(tools);' },
  });
  leaves("one in Python", "mcp.py", python, { files: { "mcp.py": "import main\nserve(main.tools)" } });
  for (const code of [
    'serve(sys.modules["main"])',
    'serve(vars(importlib.import_module("main")))',
    "for name in names: serve(vars(importlib.import_module(name)))",
    'serve(runpy.run_path("main.py"))',
  ])
    leaves(`one by ${code}`, "other files", python, { files: { "mcp.py": code } });
  for (const code of [
    '# serve(sys.modules["main"])',
    "HELP = \"Try importlib.import_module('main').tools\"",
    "importlib.import_module(plugin).start()  # not main.tools",
  ])
    mends(`one beside ${code}`, python.replace(WRONG, MENDED), { files: { "mcp.py": code } });
  mends("one with a comment on its module", `${python.replace(WRONG, MENDED)}\n# sys.modules[__name__]`);
  leaves("one in a folder that is imported whole", "other files", exported, {
    files: { "mcp.ts": 'for (const each of Object.values(import.meta.glob("./*.ts"))) serve(each.tools);' },
  });
  leaves("a notebook that runs the file", "other files", python, {
    files: { "a.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source: "%run -i main.py\nserve(tools)" }] }) },
  });
  leaves("a module that looks into itself", undefined, `${python}\nserve(getattr(sys.modules[__name__], name))`);
  leaves("one in a comprehension with a filter", "mcp.py", python, {
    files: { "mcp.py": 'from main import tools\nserve([convert(t) for t in tools if t["name"] != "hidden"])' },
  });
  leaves("one by a star", "mcp.py", python, { files: { "mcp.py": "from main import *\nserve(tools)" } });
  leaves(
    "one that reads a field",
    "mcp.py",
    `class Bot:\n  tools = [${WRONG}]\n  def ask(self): HAIKU<tools=self.tools, HI>\nBot().ask()`,
    {
      files: { "mcp.py": "from main import Bot\nserve(Bot.tools)" },
    },
  );
  leaves("one that sets a variable", "can vary", "SYSTEM = None\ndef ask(): HAIKU<system=SYSTEM, HI>\nask()", {
    files: { "app.py": 'import main\nmain.SYSTEM = "Be brief."\nmain.ask()' },
  });
  leaves(
    "one that updates settings",
    "can vary",
    'OPTIONS = {"system": None}\ndef ask(): HAIKU<system=OPTIONS["system"], HI>\nask()',
    {
      files: { "app.py": 'from main import OPTIONS, ask\nOPTIONS.update(system="Be brief.")\nask()' },
    },
  );
  leaves(
    "a field that a subclass sets too",
    "",
    'class Bot:\n  stop = "END"\n  def ask(self): HAIKU<stop_sequences=self.stop, HI>\nBot().ask()',
    {
      files: { "app.py": 'from main import Bot\nclass Brief(Bot):\n  stop = ["STOP"]' },
    },
  );
});

describe("an edit at the call", () => {
  mends(
    "a tool that stands for a list",
    `const TOOL = ${tool('"find"')};\nHAIKU<tools: «TOOL|[TOOL]», HI>;\nserve(TOOL);`,
  );
  mends(
    "a text that is sent twice",
    'START = "It is "\nHAIKU<system=START, messages=[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": «START|"It is"»}]>',
  );
  mends(
    "a role that a prompt names",
    'WHO = "human"\nHAIKU<system=f"Help the {WHO}", messages=[{"role": «WHO|"user"», "content": "Hi"}]>',
  );
  mends("a shorthand", `const tools = ${tool('"find"')};\nHAIKU<«tools|"tools": [tools]», HI>;`);
  mends("an imported string", "from stops import STOP\nHAIKU<stop_sequences=«STOP|[STOP]», HI>", {
    files: { "stops.py": 'STOP = "END"' },
  });
  mends("a shared base", "const base = { top_k: 5 };\nOPUS<HI, ...base«|, top_k: undefined»>;\nHAIKU<HI, ...base>;");
  mends(
    "a call, which stays in place",
    'def stop():\n  print("asked")\n  return "END"\nHAIKU<stop_sequences=«stop()|[stop()]», HI>',
  );
  mends(
    "the one caller that is wrong",
    'const ask = (stop) => HAIKU<stop_sequences: stop, HI>;\nask(["A"]);\nask(«"B"|["B"]»);',
  );
});

describe("what the program's values do not show", () => {
  const own = "interface Tool { name: string; description: string; parameters: object }\n";
  const wrong = tool('"find"', "parameters");
  const TYPE = "may not fit the type";
  leaves("a list of the project's own type", TYPE, `${own}const tools: Tool[] = [${wrong}];\nHAIKU<tools, HI>;`);
  leaves("a parameter of one", TYPE, `${own}const ask = (tool: Tool) => HAIKU<tools: [tool], HI>;\nask(${wrong});`);
  leaves("a result of one", TYPE, `${own}const make = (): Tool => (${wrong});\nHAIKU<tools: [make()], HI>;`);
  for (const type of ["any", "Record<string, unknown>", "Anthropic.Tool"])
    mends(
      `a value of the type ${type}`,
      `const find: ${type} = ${tool('"find"', "«parameters|input_schema»")};\nHAIKU<tools: [find], HI>;`,
    );
  const opening = '[{ role: "system", content: "Be brief." }, { role: "user", content: "Hi" }]';
  leaves(
    "a body that may go to another API",
    "another API",
    `const url = direct ? "https://api.anthropic.com/v1/messages" : "https://gateway.example/chat/completions";
fetch(url, { method: "POST", body: JSON.stringify({ model: "claude-haiku-4-5", max_tokens: 9, messages: ${opening} }) });`,
  );
  leaves("a system message beside a spread", "", `const ask = (more) => HAIKU<messages: ${opening}, ...more>;`);
  leaves(
    "a tool that the prompt names",
    'uses "db.find"',
    `HAIKU<system: "Call db.find first.", tools: [${tool('"db.find"')}], HI>;`,
  );
});

describe("a tool that is declared to a library", () => {
  const server = (name, type, more = "") => `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
const inputSchema = { type: "object", properties: { city: { type: "${type}" } } };
new Server({}).setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: "${name}", description: "Finds it.", inputSchema }] }));
${more}`;
  mends("a slip in its schema", server("find", "«str|string»"));
  leaves("one that other code reads", ALSO, server("find", "str", "show(inputSchema.properties.city.type);"));
  leaves(
    "a lesser fix in place of one that its clients would notice",
    "every item",
    server("find", "array").replace('"array"', '"array", items: [{ type: "string" }]'),
  );
  leaves("its name, which clients use", "unseen code", server("find it", "string"));
});

describe("a reader in unusual syntax", () => {
  const TOOL = tool('"find"', "parameters");
  const [TS, PY] = [`const T = ${TOOL};\nHAIKU<tools: [T], HI>;`, `T = ${TOOL}\nHAIKU<tools=[T], HI>`];
  const USES = "also uses this";
  leaves("an assertion's message", USES, `${PY}\nassert ok, T["parameters"]`);
  leaves("a class's keyword", USES, `${PY}\nclass A(Base, spec=T): pass`);
  leaves("a static block", USES, `${TS}\nclass A { static { register(T.parameters); } }`);
  leaves("the object's own method", USES, TS.replace('"name"', 'run() { return this.parameters; }, "name"'));
  leaves("a package's user", "other files may use this", PY, {
    name: "kit/tools.py",
    files: { "kit/__init__.py": "from . import tools", "main.py": 'import kit\nuse(kit.tools.T["parameters"])' },
  });
  const post = `var T = ${TOOL};
    fetch("https://api.anthropic.com/v1/messages", { method: "POST", headers, body: JSON.stringify({ model: "claude-haiku-4-5", max_tokens: 9, tools: [T], HI }) });`;
  leaves("another script of the page", "form.js", post, { name: "ask.js", files: { "form.js": "use(T.parameters);" } });
  mends(
    "no field of an interface",
    `${TS.replace("parameters", "«parameters|input_schema»")}\ninterface A { T: string }`,
  );
  mends("no declared attribute", `${PY.replace("parameters", "«parameters|input_schema»")}\nclass A:\n    T: str`);
});
