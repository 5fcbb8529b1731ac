import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";

const ID = '"claude-3-opus-20240229"';
const RETIRED = `warning retired-model ${ID}`;
const found = (name, text, files = {}) => problemsOf(analyseText(name, text, { files }));
const rulesIn = (...args) => found(...args).map((problem) => problem.split(" ").slice(0, 2).join(" "));

describe("a model id needs no path to a call", () => {
  it.each([
    ["config.ts", `export const config = { llm: { model: ${ID}, maxTokens: 900 } }`],
    ["config.ts", `export class Provider { constructor(private model = ${ID}) {} }`],
    ["config.ts", `export const make = (given) => start(given.id ?? ${ID})`],
    ["config.ts", `program.option("-m, --model <id>", "What to ask", ${ID})`],
    ["config.ts", `export const Settings = z.object({ model: z.string().default(${ID}) })`],
    ["config.ts", `export const table = { openai: "gpt-5", anthropic: ${ID} }`],
    ["config.ts", `export const MODELS = { fast: "claude-haiku-4-5", smart: ${ID} } as const`],
    ["config.ts", `export class A { getDefaultModel() { return ${ID} } }`],
    ["config.ts", `const [model, setModel] = useState(${ID})`],
    ["config.py", `class Settings(BaseSettings):\n    model: str = ${ID}\n`],
    ["config.py", `class Settings(BaseSettings):\n    llm: str = Field(${ID}, description="Which")\n`],
    ["config.py", `parser.add_argument("--model", default=${ID})\n`],
    ["config.py", `NAME = os.getenv("CHAT_MODEL", ${ID})\n`],
    ["config.py", `BY_PROVIDER = {Provider.ANTHROPIC: ${ID}}\n`],
    ["config.py", `agent = AnthropicProvider(key, ${ID})\n`],
    ["config.py", `NODES = {Kind.ROOT: NodeConfig(${ID}, PROMPT)}\n`],
    ["config.py", `MODEL_IDS = ["openai/gpt-5", ${ID}]\n`],
    ["config.py", `TIERS = {"anthropic": ["claude-haiku-4-5", ${ID}]}\n`],
    ["config.py", `PRESETS = {"anthropic": {"cost_optimized": {"plan": "claude-haiku-4-5", "write": ${ID}}}}\n`],
    ["config.py", `ask(text, fallbacks=[${ID}])\n`],
    ["config.py", `parser.add_argument("--model", choices=["gpt-5", ${ID}])\n`],
    ["config.py", `name = st.selectbox("Which", ["gpt-5", ${ID}])\n`],
    ["config.ts", `export const AVAILABLE_MODELS = ["claude-haiku-4-5", ${ID}] as const`],
  ])("%s: %s", (name, text) => expect(found(name, text)).toEqual([RETIRED]));

  it.each([
    ["claude-sonnet-4.6", "unknown-model"],
    ["claude-sonet-4-6", "unknown-model"],
    ["claude-sonnet-4-6-20260101", "unknown-model"],
    ["claude-opus-4-5", "deprecated-model"],
    ["anthropic/claude-3-5-haiku-20241022", "retired-model"],
    ["anthropic:claude-3-5-haiku-latest", "retired-model"],
    ["us.anthropic.claude-3-haiku-20240307-v1:0", "retired-model"],
  ])("%s", (id, rule) => expect(rulesIn("config.py", `MODEL = "${id}"\n`)).toEqual([`warning ${rule}`]));

  it.each([
    ["config.ts", `export const PRICES = { ${ID}: { input: 15 } }`],
    ["config.ts", `export const MODELS = [${Array(5).fill(ID)}]`],
    ["config.py", `PROVIDERS = {"anthropic": {"env": "KEY", "models": [${ID}]}}\n`],
    ["config.py", `MODELS = {"big": {"api": ${ID}, "window": 200000}}\n`],
    ["config.ts", `export const MODEL_LIST = [${Array(12).fill('"gpt-5"')}, ${ID}]`],
    ["config.ts", `export const KNOWN_MODELS = [${ID}], VISION_MODELS = [${ID}], openRouterModels = [${ID}]`],
    ["config.ts", `const MODELS = [${ID}]; export const caches = (model) => MODELS.includes(model)`],
    ["config.py", `MODELS = [${ID}]\ndef caches(model): return model not in MODELS\n`],
    ["config.ts", `export const MODELS = [{ id: ${ID}, name: "Opus" }, { model: ${ID}, inputPrice: 15 }]`],
    ["config.ts", `export enum Model { CLAUDE_3_OPUS = ${ID} }`],
    ["config.ts", `export const isOldModel = (model) => model === ${ID} || model.startsWith(${ID})`],
    ["config.ts", `export const rate = (model) => PRICES[model] ?? PRICES[${ID}]`],
    ["config.ts", `export const openRouterModel = ${ID}, model = "anthropic/claude-sonnet-4.5"`],
    ["config.ts", `gateway.chat.completions.create({ model: ${ID}, messages })`],
    ["config.ts", `export const model = "claude-sonnet-4-6", agentModel = "claude-code-2"`],
    ["config.ts", `export const MODEL_WINDOWS = { ${ID}: 200000 }`],
    ["config.ts", `export const choices = [{ model: ${ID} }, { model: "claude-sonnet-4-6" }]`],
    ["config.test.ts", `const model = ${ID}`],
  ])("but not in %s: %s", (name, text) => expect(found(name, text)).toEqual([]));

  it("leaves the error to a request that is seen to send it", () => {
    const call = `import Anthropic from "@anthropic-ai/sdk"
new Anthropic().messages.create({ model: MODEL, max_tokens: 9, messages })`;
    const config = `export const MODEL = ${ID};\n`;
    expect(rulesIn("a.ts", config + call)).toEqual(["error retired-model"]);
    expect(rulesIn("a.ts", `import { MODEL } from "./config"\n${call}`, { "config.ts": config })).toEqual([
      "error retired-model",
    ]);
  });
});

describe("a block needs no path to a call", () => {
  const client = { "client.py": "import anthropic\n" };
  const inLoop = (block, role = "user") =>
    `def answer(calls, history):\n    results = []\n    for call in calls:\n        results.append(${block})\n    history.add({"role": "${role}", "content": results})\n`;
  const RESULT = '{"type": "tool_result", "tool_use_id": call.id, "content": run(call)}';

  it.each([
    [RESULT.replace("tool_use_id", "tool_call_id"), "unknown-field"],
    [RESULT.replace('"content"', '"result"'), "unknown-field"],
    [RESULT.replace("}", ', "isError": True}'), "unknown-field"],
    [RESULT.replace("run(call)", '{"ok": True}'), "wrong-type"],
    [RESULT.replace('"tool_use_id": call.id, ', ""), "missing-field"],
    [RESULT.replace("tool_result", "tool_response"), "unknown-type"],
    ['{"type": "tool_use", "id": call.id, "name": call.name, "arguments": call.args}', "unknown-field"],
  ])("%s", (block, rule) => expect(rulesIn("loop.py", inLoop(block), client)).toEqual([`warning ${rule}`]));

  it("knows an object that was last assigned to its content", () => {
    const text = (step) =>
      `def answer(call):\n    if call.name:\n        out = run(call)\n    else:\n        out = {"error": 1}\n    ${step}\n    return [${RESULT.replace("run(call)", "out")}]\n`;
    expect(rulesIn("loop.py", text("log(call)"), client)).toEqual(["warning wrong-type"]);
    expect(rulesIn("loop.py", text("out = json.dumps(out)"), client)).toEqual([]);
  });

  it("has the role of its message in a file that speaks to Claude", () => {
    expect(found("claude.py", inLoop(RESULT, "assistant"))).toHaveLength(1);
    expect(found("claude.py", inLoop(RESULT, "tool"))).toHaveLength(1);
  });

  it("is quiet on events, on a format of the project's own and on a block that is filled later", () => {
    const own = RESULT.replace("tool_use_id", "call_id");
    expect(
      found("loop.py", `def f(call):\n    yield ${own}\n    emit(${own.replace("call_id", "id")})\n`, client),
    ).toEqual([]);
    const types = 'type Part = { type: "tool_result"; call_id: string }';
    expect(found("loop.py", inLoop(own), { ...client, "types.ts": types })).toEqual([]);
    expect(found("loop.py", inLoop(own))).toEqual([]);
    const filled =
      'def f(call):\n    block = {"type": "tool_use", "id": call.id, "name": call.name}\n    block["input"] = {}\n';
    expect(found("loop.py", filled, client)).toEqual([]);
  });
});

describe("tool_choice and thinking need no path to a call", () => {
  it.each([
    [
      'from anthropic.types import ToolChoiceAnyParam as Any\ndef pick():\n    return Any(type="required")\n',
      '"required"',
    ],
    ['import anthropic\ndef _convert_tool_choice(mode):\n    return {"type": "required"}\n', '"required"'],
    [
      'import anthropic\ndef tune(options):\n    options["thinking"] = {"type": "enabled", "budget_tokens": 500}\n',
      "500",
    ],
  ])("%s", (text, underlined) => {
    expect(found("helpers.py", text)).toEqual([expect.stringMatching(new RegExp(`^warning .*${underlined}`))]);
  });

  it("is quiet beside another provider's package", () => {
    expect(found("a.py", 'import anthropic, openai\ntool_choice = {"type": "function", "name": "a"}\n')).toEqual([]);
  });
});

describe("a body that is lost on its way", () => {
  const lost = (more) => `import { clean } from "tidy";
export function ask(model, messages) {
  const body = { model, max_tokens: 2000, messages };
  ${more};
  return fetch(url, { headers: { "anthropic-version": "2023-06-01" }, body: clean(body) });
}`;
  it.each([
    ['body.tool_choice = "auto"', ["warning foreign-tool-choice"]],
    ['body.thinking = { type: "enabled", budget_tokens: 100 }', ["warning invalid-thinking-budget"]],
    ['body.tool_choice = "auto"; post("https://api.openai.com/v1/responses")', []],
  ])("%s", (more, expected) => expect(rulesIn("ask.ts", lost(more))).toEqual(expected));
});

describe("a model that arrives through settings", () => {
  const provider = (more) => `import anthropic
class Provider:
    def ask(self, messages):
        fields = dict(model=self.settings.model, max_tokens=900, messages=messages, tools=self.tools)
        ${more}
        return anthropic.Anthropic().messages.create(**fields)\n`;
  const FORCED = 'fields["tool_choice"] = {"type": "any"}';
  const settings = (id) => `class Settings(BaseSettings):\n    model: str = Field(default="${id}")\n`;
  const files = { "settings.py": settings("claude-opus-5-5") };

  it("is taken to have the project's one default", () => {
    expect(rulesIn("provider.py", provider(FORCED), files)).toEqual(["warning forced-tool-choice-unsupported"]);
    expect(found("provider.py", provider(FORCED), { "settings.py": settings("claude-sonnet-4-6") })).toEqual([]);
  });

  it("stays unknown among several, and beside a field that a condition sets", () => {
    expect(found("provider.py", provider(FORCED), { ...files, "other.py": settings("claude-sonnet-4-6") })).toEqual([]);
    expect(found("provider.py", provider(`if self.can_force: ${FORCED}`), files)).toEqual([]);
  });
});

it("reports an invented id under a name with a version, but no retired one", () => {
  const text = `export const MODELS = { SONNET_4: "claude-sonnet-4-6-latest", OPUS_3: ${ID} }`;
  expect(rulesIn("models.ts", text)).toEqual(["warning unknown-model"]);
});

describe("other parts of a message", () => {
  const converter = (block) => `export const toAnthropicContent = (parts) => parts.map((part) => (${block}))`;
  it.each([
    ['{ type: "image", source: { type: "base64", mime_type: part.mime, data: part.data } }', ["warning unknown-field"]],
    ['{ type: "image", source: { type: "base64", media_type: part.mime, data: part.data } }', []],
    ['{ type: "text", content: part.text }', ["warning missing-field", "warning unknown-field"]],
    ['{ type: "image_url", image_url: { url: part.url } }', ["warning foreign-block"]],
    ['{ ...part, cache_control: { type: "ephemeral", ttl: "30m" } }', ["warning invalid-value"]],
  ])("%s", (block, expected) => expect(rulesIn("convert.ts", converter(block))).toEqual(expected));

  it("are quiet on the way back", () => {
    const text = converter('{ type: "text", content: part.text }').replace("toAnthropicContent", "fromAnthropicReply");
    expect(found("anthropic.ts", text)).toEqual([]);
  });

  it("have no role for tools, unless some code reads it", () => {
    const text = `def answer(calls, history):
    results = [{"type": "tool_result", "tool_use_id": call.id, "content": run(call)} for call in calls]
    history.add({"role": "tool", "content": results})\n`;
    const files = { "client.py": "import anthropic\n" };
    expect(rulesIn("loop.py", text, files)).toEqual(["warning foreign-message"]);
    expect(found("loop.py", text, { ...files, "convert.py": 'is_result = message["role"] == "tool"\n' })).toEqual([]);
  });
});

it("takes a constant's id behind a provider's prefix for one that must exist", () => {
  expect(rulesIn("ids.py", 'SONNET_4 = "anthropic/claude-sonnet-4-20250415"\n')).toEqual(["warning unknown-model"]);
});

it("takes a table of parameters for no body", () => {
  const table = (model) => `export const anthropicConfig = { model: ${model}, messages: all, max_tokens: { min: 1 } }`;
  expect(rulesIn("anthropic.ts", table("name"))).toEqual(["warning wrong-type"]);
  expect(found("anthropic.ts", table('{ param: "model" }'))).toEqual([]);
});

it("takes a gateway's spelling for a mistake in a LangChain project that names no gateway", () => {
  const config = 'MODEL = "anthropic/claude-sonnet-4.6"\n';
  const problemsWith = (files) =>
    problemsOf(analyseText("config.py", config, { files, packages: { "langchain-anthropic": "1.0.0" } }));
  expect(problemsWith({})).toHaveLength(1);
  expect(problemsWith({ "llm.py": 'URL = "https://openrouter.ai/api/v1"\n' })).toEqual([]);
});
