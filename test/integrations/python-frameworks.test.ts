import { describe } from "vitest";
import { reporter } from "../support/frameworks";

const MODELS = `from pydantic import BaseModel, Field
class Answer(BaseModel):
    text: str
class Aliased(BaseModel):
    text: str = Field(alias="a b")
`;
const BAD_KEY = 'error invalid-property-key "a b"';

describe("LiteLLM", () => {
  const reports = reporter("main.py", `from litellm import completion\n${MODELS}`, { litellm: "1.82.6" });
  const call = (id, more) => `completion(model="${id}", messages=messages, ${more})`;
  const tools = (name, schema = '{"type": "object"}') =>
    `tools=[{"type": "function", "function": {"name": "${name}", "parameters": ${schema}}}]`;
  const OPUS = "anthropic/claude-opus-5-5";
  reports("a retired model", call("claude-2.1", ""), 'error retired-model "claude-2.1"');
  reports("a client of the caller's own", call("claude-2.1", "client=handler"), 'warning retired-model "claude-2.1"');
  reports("an answer that it makes up", call(OPUS, 'temperature=0.2, mock_response="Hi"'), []);
  for (const setting of ['litellm.api_base = "http://localhost:4000"', "litellm.model_alias_map = aliases"])
    reports(setting, call("claude-2.1", ""), 'warning retired-model "claude-2.1"', {
      files: { "setup.py": `import litellm\n${setting}` },
    });
  reports("a setting that routes nothing", call("claude-2.1", ""), 'error retired-model "claude-2.1"', {
    files: { "setup.py": "import litellm\nprint(litellm.api_base)" },
  });
  reports(
    "an address in the environment",
    `os.environ["ANTHROPIC_API_BASE"] = proxy\n${call("claude-2.1", "")}`,
    'warning retired-model "claude-2.1"',
  );
  reports("another provider", call("bedrock/amazon.nova-pro-v1:0", tools("a.b")), []);
  reports(
    "Claude on Bedrock",
    call("bedrock/anthropic.claude-opus-5", tools("a.b")),
    'warning invalid-tool-name "a.b"',
  );
  reports("a tool's name", call(OPUS, tools("a.b")), 'error invalid-tool-name "a.b"');
  reports("which later releases clean", call(OPUS, tools("a.b")), 'warning invalid-tool-name "a.b"', {
    packages: { litellm: "1.90.0" },
  });
  const unknown = `completion(model=settings.model, messages=messages, ${tools("a.b")})`;
  reports("an unknown model in a project without Claude", unknown, []);
  reports("and in one with it", unknown, 'warning invalid-tool-name "a.b"', {
    files: { "other.py": `ID = "${OPUS}"` },
  });
  const far = `TOOLS = ${tools("a.b", '{"type": "object", "properties": {}}').slice("tools=".length)}`;
  reports("a tool that no call is seen to get", far, 'warning invalid-tool-name "a.b"', {
    files: { "other.py": `ID = "${OPUS}"` },
  });
  reports("which is left alone without Claude", far, []);
  reports("a root that it mends", call(OPUS, tools("a", '{"type": "dict", "oneOf": [{}]}')), []);
  reports(
    "forcing",
    call(OPUS, `${tools("a")}, tool_choice="required"`),
    'error forced-tool-choice-unsupported "required"',
  );
  reports(
    "a response format",
    call(OPUS, "response_format=Answer"),
    "error forced-tool-choice-unsupported response_format",
  );
  reports("sampling", call(OPUS, "temperature=0.2"), "error unsupported-sampling temperature");
});

describe("Instructor", () => {
  const reports = reporter("main.py", `import anthropic, instructor\n${MODELS}`, { instructor: "1.11.3" });
  const create = (mode, id, model) =>
    `client = instructor.from_anthropic(anthropic.Anthropic()${mode})
client.messages.create(model="claude-${id}", max_tokens=99, messages=messages, response_model=${model})`;
  reports("forcing", create("", "opus-5-5", "Answer"), "error forced-tool-choice-unsupported response_model");
  reports(
    "a mode that is set later",
    create("", "opus-5-5", "Answer").replace("\n", "\nclient.mode = instructor.Mode.ANTHROPIC_JSON\n"),
    "warning forced-tool-choice-unsupported response_model",
  );
  reports("an alias", create("", "opus-5", "Aliased"), BAD_KEY);
  reports(
    "the reasoning mode",
    create(", mode=instructor.Mode.ANTHROPIC_REASONING_TOOLS", "opus-5-5", "Aliased"),
    BAD_KEY,
  );
  reports("a list nests the model", create("", "opus-5", "Aliased").replace(".create", ".create_iterable"), []);
  reports("the JSON mode", create(", mode=instructor.Mode.ANTHROPIC_JSON", "opus-5-5", "Aliased"), []);
  const given = (id) => `def ask(client): client.create(model="${id}", response_model=Aliased)`;
  reports("a client that is passed in", given("claude-opus-5"), BAD_KEY.replace("error", "warning"));
  reports("with another provider's model", given("gpt-5"), []);
  reports(
    "a gateway",
    'instructor.from_provider("anthropic/claude-2.1", base_url="http://localhost:4000").create(response_model=Answer)',
    'warning retired-model "anthropic/claude-2.1"',
  );
  reports("an unknown mode", create(", mode=pick()", "opus-5-5", "Aliased"), []);
  reports("another provider", 'instructor.from_provider("openai/gpt-5").create(response_model=Aliased)', []);
});

describe("Pydantic AI", () => {
  const reports = reporter(
    "main.py",
    `from pydantic_ai import Agent, NativeOutput, RunContext, Tool, ToolOutput
from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
${MODELS}`,
    { "pydantic-ai-slim": "2.33.0" },
  );
  const agent = (id, more = "") => `agent = Agent("anthropic:claude-${id}", ${more})\n`;
  const decorated = '@agent.tool(name="a.b")\ndef a(context: RunContext[int], x: int): ...\n';
  reports("a retired model", 'AnthropicModel("claude-2.1")', 'error retired-model "claude-2.1"');
  reports("a decorator's name", agent("opus-5") + decorated, 'error invalid-tool-name "a.b"');
  reports(
    "a named output",
    agent("opus-5", 'output_type=ToolOutput(Answer, name="a.b")'),
    'error invalid-tool-name "a.b"',
  );
  reports(
    "settings for a run",
    'AnthropicModelSettings(anthropic_thinking={"type": "enabled", "budget_tokens": 9})',
    "error invalid-thinking-budget 9",
  );
  reports(
    "an agent that is passed in",
    `def add(agent):\n${decorated.replace(/^/gm, "    ")}`,
    'warning invalid-tool-name "a.b"',
  );
  reports("another provider", `agent = Agent("openai:gpt-5")\n${decorated}`, []);
  reports(
    "a listed tool",
    `def a(x: int): ...\n${agent("opus-5", 'tools=[Tool(a, name="a.b")]')}`,
    'error invalid-tool-name "a.b"',
  );
  reports(
    "two tools of one name",
    `${agent("opus-5")}@agent.tool_plain\ndef a(x: int): ...\n@agent.tool_plain(name="a")\ndef b(x: int): ...`,
    'error duplicate-tool-name "a"',
  );
  reports(
    "an output type",
    agent("opus-5-5", "output_type=Answer"),
    "error forced-tool-choice-unsupported output_type",
  );
  reports(
    "with type arguments",
    'Agent[None, Answer]("anthropic:claude-opus-5-5", output_type=Answer)',
    "error forced-tool-choice-unsupported output_type",
  );
  reports("on Fable", agent("fable-5-2", "output_type=Answer"), []);
  reports("a native one", agent("opus-5-5", "output_type=NativeOutput(Answer)"), []);
  reports("its alias", agent("opus-5", "output_type=Aliased"), BAD_KEY);
  const warm = "model_settings=AnthropicModelSettings(temperature=0.2)";
  reports("sampling that it drops", agent("opus-5-5", warm), []);
  reports("sampling that it sends", agent("haiku-5-5", warm), "error unsupported-sampling temperature");
});

describe("a function in another file that is given the model", () => {
  const ask = `import anthropic, instructor
def ask(text, model):
    return instructor.from_anthropic(anthropic.Anthropic()).messages.create(model=model, max_tokens=99, messages=text, response_model=Answer)`;
  const reports = (title, code, expected) =>
    reporter("main.py", "import llm\n", { instructor: "1.11.3" })(title, code, expected, { files: { "llm.py": ask } });
  reports(
    "that refuses its request",
    'llm.ask(text, model="claude-opus-5-5")',
    'error forced-tool-choice-unsupported "claude-opus-5-5"',
  );
  reports("that takes it", 'llm.ask(text, model="claude-haiku-4-5")', []);
});
