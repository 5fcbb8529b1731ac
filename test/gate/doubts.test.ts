import { describe, expect, it } from "vitest";
import { leaves, mends, problemsIn, tool } from "./support";

const [OLD, NEW] = ['"claude-3-opus-20240229"', '"claude-sonnet-5"'];
const send = (model) => `client.messages.create(model=${model}, max_tokens=99, HI)`;
const BOTH = `for model in [${NEW}, ${OLD}]:`;
const levelsIn = (code, options) => problemsIn(code, options).map(({ level, rule }) => `${level} ${rule.id}`);

it.each([
  ["after a failure", "warning", `try:\n  ${send(NEW)}\nexcept Exception:\n  ${send(OLD)}`],
  ["for a wrapper after a failure", "warning", `def ask(m): ${send("m")}\ntry: ask(${NEW})\nexcept: ask(${OLD})`],
  ["when the others have failed", "warning", `${BOTH}\n  try:\n    ${send("model")}\n    break\n  except: pass`],
  ["when none is given", "warning", `def ask(m):\n  if not m:\n    m = ${OLD}\n  ${send("m")}`],
  [
    "when none is found",
    "warning",
    `def pick():\n  for m in listed(): return m.id\n  return ${OLD}\n${send("pick()")}`,
  ],
  ["under the name of a fallback", "warning", `FALLBACK_MODEL = ${OLD}\n${send("FALLBACK_MODEL")}`],
  ["first", "error", `try:\n  ${send(OLD)}\nexcept Exception:\n  ${send(NEW)}`],
  ["as one of several", "error", `${BOTH}\n  try: ${send("model")}\n  except: pass`],
  ["by choice", "error", `def ask(big): ${send(`${OLD} if big else ${NEW}`)}`],
])("a retired model that is used %s gets the level %s", (_, level, code) => {
  expect(levelsIn(code)).toEqual([`${level} retired-model`]);
});

it.each([
  ["another method", "warning", "client.messages.create = cleaned(client.messages.create)"],
  ["another address", "warning", 'client.base_url = "http://localhost:4000"'],
  ["an address in the environment", "warning", 'os.environ["ANTHROPIC_BASE_URL"] = "http://localhost:4000"'],
  [
    "a class of its own",
    "warning",
    "class Mine(anthropic.Anthropic):\n  def request(self): pass\ndef f():\n  client = Mine()\n  CALL",
  ],
  ["nothing but a neighbour with an address", "error", 'other.base_url = "http://localhost:4000"'],
])("a refusal for a client with %s gets the level %s", (_, level, code) => {
  const program = (code.includes("CALL") ? code : `${code}\nCALL`).replace("CALL", send(OLD));
  expect(levelsIn(program)).toEqual([`${level} retired-model`]);
});

it("takes a decorated field's value as a default", () => {
  const code = `export class A { @inject("model") model = ${OLD};
    ask() { client.messages.create({ model: this.model, max_tokens: 9, HI }); } };`;
  expect(levelsIn(code)).toEqual(["warning retired-model"]);
});

it("takes a tool in a handler as a second attempt", () => {
  const code = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; const server = new McpServer({});
    try { server.tool("a", load()); } catch { server.tool("a", run); };`;
  expect(levelsIn(code)).toEqual([]);
});

it("takes a name with a gap as a template, until it is sent", () => {
  const template = `TOOL = ${tool('"{prefix}_find"')}`;
  expect(levelsIn(template)).toEqual([]);
  expect(levelsIn(`${template}\nHAIKU<tools=[TOOL], HI>`)).toEqual(["error invalid-tool-name"]);
});

describe("a request that rests on an export", () => {
  const ask = (fields) => `export const ask = () => { client.messages.create({ max_tokens: 9, HI, ${fields} }); };`;
  const SAMPLED = `export const config = { model: "claude-opus-5-6" };\n${ask("model: config.model, top_k: 1")}`;
  const forcing = (name) =>
    `export const tools = [${tool(name)}];\n${ask(`model: "claude-haiku-4-5", tools, tool_choice: { type: "tool", name: "b" }`)}`;
  const importer = (code) => ({ files: { "app.ts": `import { config, tools } from "./main";\n${code}` } });

  it.each([
    ["assigns", SAMPLED, 'config.model = "claude-haiku-4-5";', ["warning unsupported-sampling"]],
    ["merges into", SAMPLED, "Object.assign(config, load());", ["warning unsupported-sampling"]],
    ["only reads", SAMPLED, "show(config.model);", ["error unsupported-sampling"]],
    ["adds to", forcing('"a"'), "tools.push(load());", ["warning tool-choice-unknown-tool"]],
    [
      "adds to, with a fault of its own",
      forcing('"a.b"'),
      "tools.push(load());",
      ["error invalid-tool-name", "warning tool-choice-unknown-tool"],
    ],
  ])("which an importer %s", (_, code, change, expected) => {
    expect(levelsIn(code, importer(change))).toEqual(expected);
  });

  leaves("a field that the importer's model takes", undefined, SAMPLED, importer("Object.assign(config, load());"));
  leaves("the choice of a tool that the importer adds", undefined, forcing('"a"'), importer("tools.push(load());"));
  leaves(
    "a field that a subclass's model takes",
    undefined,
    `export class A { model() { return "claude-opus-5-6"; }
      ask() { client.messages.create({ model: this.model(), max_tokens: 9, top_k: 1, HI }); } };`,
    { files: { "b.ts": 'import { A } from "./main";\nclass B extends A { model() { return "claude-haiku-4-5"; } }' } },
  );
});

describe("a constant ahead of an import *", () => {
  const code = (star) => `MODEL = ${OLD}\n${star}\n${send("MODEL")}`;
  const TRIED = "try:\n  from local import *\nexcept ImportError: pass";

  it.each([
    ["that is not in the project", code(TRIED), {}, ["warning retired-model"]],
    ["that replaces it", code("from local import *"), { "local.py": `MODEL = ${NEW}` }, ["warning retired-model"]],
    ["that lacks it", code("from local import *"), { "local.py": "OTHER = 1" }, ["warning retired-model"]],
    ["but not one after it", `from local import *\n${code("")}`, {}, ["error retired-model"]],
  ])("%s", (_, text, files, expected) => {
    expect(levelsIn(text, { files })).toEqual(expected);
  });

  it("gives way to the imported one", () => {
    const text = `MODEL = "claude-opus-5-6"\nfrom local import *\n${send(`MODEL, tools=[${tool('"a"')}], tool_choice={"type": "any"}`)}`;
    expect(levelsIn(text, { files: { "local.py": 'MODEL = "claude-haiku-4-5"' } })).toEqual([]);
  });

  leaves(
    "a field that the other model may take",
    undefined,
    `MODEL = "claude-opus-5-6"\n${TRIED}\n${send("MODEL, top_k=1")}`,
  );
});

it.each([
  ["is a mock", `def demo():\n  client = mock.MagicMock()\n  ${send(OLD)}`, []],
  ["is patched", `with mock.patch("anthropic.resources.Messages.create"): ${send(OLD)}`, ["warning retired-model"]],
  ["has a mock for a part", `client.messages = mock.Mock()\n${send(OLD)}`, ["warning retired-model"]],
  ["stands beside a patch", `with mock.patch("time.sleep"): ${send(OLD)}`, ["error retired-model"]],
])("a client outside a test that %s", (_, code, expected) => {
  expect(levelsIn(`from unittest import mock\n${code}`)).toEqual(expected);
});

it.each([
  ['anthropic.__version__ < "0.40"', []],
  ['Version(importlib.metadata.version("anthropic")) < Version("0.40")', []],
  ['takes_sampling("claude-opus-5-6")', []],
  ['os.getenv("SAMPLE")', ["error unsupported-sampling"]],
])("a field that is set if %s", (test, expected) => {
  const code = `import importlib.metadata\nmore = {}\nif ${test}: more["top_k"] = 1\n${send('"claude-opus-5-6", **more')}`;
  expect(levelsIn(code)).toEqual(expected);
});

it("takes a field that is set for a version of the JavaScript SDK as one that may not be sent", () => {
  const code = `import { VERSION } from "@anthropic-ai/sdk/version";\nOPUS<HI, ...(VERSION < "0.4" ? { top_k: 1 } : {})>;`;
  expect(levelsIn(code)).toEqual([]);
});

it.each([
  ['llm.configurable_fields(model=Field(id="model"))', {}, "warning"],
  ['llm.configurable_alternatives(Field(id="llm"), other=other)', {}, "warning"],
  ["", { "app.py": 'from main import llm\nllm.configurable_fields(model=Field(id="model"))' }, "warning"],
  ["llm.with_retry()", {}, "error"],
])("a LangChain model with %s %j gets the level %s", (use, files, level) => {
  const code = `from langchain_anthropic import ChatAnthropic\nllm = ChatAnthropic(model=${OLD})\n${use}`;
  expect(levelsIn(code, { files })).toEqual([`${level} retired-model`]);
});

describe("blocked domains beside allowed ones", () => {
  const search = (rest) =>
    `HAIKU<tools=[{"type": "web_search_20250305", "name": "web_search", "allowed_domains": ["www.yr.no"]${rest}}], HI>`;
  for (const entry of ['"a.www.yr.no"', '"WWW.yr.no/en"', '"yr.no"', "host"])
    leaves(`a list with ${entry}`, "opens", search(`, "blocked_domains": ["met.no", ${entry}]`));
  mends("a list that blocks nothing", search('«, "blocked_domains": ["met.no", "r.no"]|»'));
});

describe("a tool's old name", () => {
  const code = (name) => `HAIKU<tools=[${tool(name)}], HI>`;
  for (const file of ["prompt.md", "handle.sh", "prompts.yaml"])
    leaves(`in ${file}`, `${file} uses`, code('"a.b"'), { files: { [file]: "system: Call a.b first." } });
  mends("inside another word", code('"«a.b|a_b»"'), { files: { "prompt.md": "Read data.bin." } });
});

leaves("a misspelt id of a retired model", "claude-3-haiku-20240307", send('"claude-3-haiku-20240229"'));

it.each([
  ['if anthropic.__version__ < "0.40":\n  CALL', "warning"],
  ['def ask():\n  if not anthropic.__version__.startswith("0."): return\n  CALL', "warning"],
  ['if tuple(int(part) for part in anthropic.__version__.split(".")) < (0, 40):\n  CALL', "warning"],
  ['if hasattr(anthropic, "HUMAN_PROMPT"):\n  CALL', "warning"],
  ['if anthropic.__version__ < "0.40": print("old")\nCALL', "error"],
  ['if os.getenv("VERSION") < "0.40":\n  CALL', "error"],
])("a call in %j gets the level %s", (code, level) => {
  expect(levelsIn(code.replace("CALL", send(OLD)))).toEqual([`${level} retired-model`]);
});

describe("a hand-written client", () => {
  const FAKE = "class Fake:\n  @property\n  def messages(self): return self\n  def create(self, **body): return body\n";
  const ASK = `def ask(client): ${send(OLD)}\n`;
  const SPACE = "from types import SimpleNamespace as Space\n";
  const caller = (client) => `from main import ask\n${FAKE}ask(${client})`;

  it.each([
    [
      "of namespaces",
      `${SPACE}def f():\n  client = Space(messages=Space(create=print))\n  ${send(OLD)}`,
      {},
      "warning",
    ],
    ["that is passed in", `${FAKE}${ASK}ask(Fake())`, {}, "warning"],
    ["that another file passes in", ASK, { "demo.py": caller("Fake()") }, "warning"],
    ["beside a real one", ASK, { "demo.py": caller("Fake()"), "app.py": caller("client") }, "error"],
    ["that only a test passes in", ASK, { "test_ask.py": caller("Fake()") }, "error"],
  ])("%s", (_, code, files, level) => {
    expect(levelsIn(code, { files })).toEqual([`${level} retired-model`]);
  });
});

describe("a model that another file changes", () => {
  const OPUS = '"claude-opus-5-6"';
  const CLASS = `class Settings:
  def __init__(self): self.model = ${OPUS}
  def set_model(self, model): self.model = model
settings = Settings()`;
  const SETTER = `class Settings:
  def __init__(self): self.model = ${OPUS}
  @property
  def choice(self): return self.model
  @choice.setter
  def choice(self, model): self.model = model
settings = Settings()`;
  const ask = (model) => `import config\nfrom config import settings\ndef ask(): ${send(model)}`;

  it.each([
    [`setattr(config, "MODEL", ${NEW})`, "config.MODEL", CLASS, "warning"],
    ["for key, value in load(): setattr(config, key, value)", "config.MODEL", CLASS, "warning"],
    [`setattr(config, "OTHER", ${NEW})`, "config.MODEL", CLASS, "error"],
    [`setattr(config.settings, "model", ${NEW})`, "settings.model", CLASS, "warning"],
    [`setattr(getattr(config, "settings"), key, ${NEW})`, "settings.model", CLASS, "warning"],
    [`getattr(config.settings, command)(${NEW})`, "settings.model", CLASS, "warning"],
    [`config.settings.set_model(${NEW})`, "settings.model", CLASS, "warning"],
    [`config.settings.choice = ${NEW}`, "settings.model", SETTER, "warning"],
    ['print(getattr(config.settings, "model"))', "settings.model", CLASS, "error"],
  ])("by %s", (change, model, config, level) => {
    const files = { "config.py": `MODEL = ${OPUS}\n${config}`, "app.py": `import config\n${change}` };
    expect(levelsIn(ask(`${model}, top_k=1`), { files: files })).toEqual([`${level} unsupported-sampling`]);
  });

  it("and that its own class sets only on some paths", () => {
    const code = `class Engine:
  def __init__(self, is_on):
    if is_on: self.tools = None
  def ask(self): ${send(`${NEW}, tools=self.tools`)}`;
    const owner = "from main import Engine\nengine = Engine(True)";
    expect(levelsIn(code, { files: { "app.py": owner } })).toEqual(["error wrong-type"]);
    expect(levelsIn(code, { files: { "app.py": `${owner}\nengine.tools = load()` } })).toEqual(["warning wrong-type"]);
  });

  it.each([`Reflect.set(settings, "model", ${NEW});`, `settings.choice = ${NEW};`])("by %s", (change) => {
    const code = `export const settings = { model: "claude-opus-5-6", set choice(model) { this.model = model; } };
      export const ask = () => client.messages.create({ model: settings.model, max_tokens: 9, top_k: 1, HI });`;
    const files = { "app.ts": `import { settings } from "./main";\n${change}` };
    expect(levelsIn(code, { files })).toEqual(["warning unsupported-sampling"]);
  });
});

it.each([
  ["a choice of two", "const api = flag ? client.beta : client;", []],
  ["a parameter", "", []],
  ["a plain client", "const api = client;", ["error header-in-body"]],
])("betas on a receiver that is %s", (_, receiver, expected) => {
  const call = `api.messages.create({ model: ${NEW}, max_tokens: 9, HI, betas: ["context-management-2025-06-27"] });`;
  expect(levelsIn(`export function ask(flag, api) { { ${receiver} ${call} } };`)).toEqual(expected);
});

it("lets the parameters pick between the beta and the stable client", () => {
  const code = `def ask(fast):
  fields = dict(model=${NEW}, max_tokens=9, HI)
  if fast: fields["betas"] = ["context-management-2025-06-27"]
  if "betas" in fields: api = client.beta.messages
  else: api = client.messages
  with api.stream(**fields) as stream: pass`;
  expect(levelsIn(code)).toEqual([]);
});

it.each([
  ["auth=Signer()", []],
  ['event_hooks={"request": [sign]}', []],
  ["timeout=9", ["error invalid-header"]],
])("a request without headers through a client with %s", (option, expected) => {
  const body = `dict(model=${NEW}, max_tokens=9, HI)`;
  const code = `import httpx\nhttpx.Client(${option}).post("https://api.anthropic.com/v1/messages", json=${body})`;
  expect(levelsIn(code)).toEqual(expected);
});
