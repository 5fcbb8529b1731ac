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
  reports(
    "a router's tools",
    `import litellm\nMODEL = "${OPUS}"\nlitellm.Router(groups).completion(model="smart", ${tools("a.b")})`,
    'warning invalid-tool-name "a.b"',
  );
  reports("before further keywords", call(OPUS, "temperature=0.2, **more"), "error unsupported-sampling temperature");
  reports("a dictionary that may override", call(OPUS, '**{"temperature": 0.2, **more}'), []);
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
  reports(
    "options in a dictionary",
    'def ask(client):\n    options = {"model": "claude-opus-5", "response_model": Aliased}\n    client.create(**options)',
    BAD_KEY.replace("error", "warning"),
  );
  reports("a client that may have the project's JSON mode", given("claude-opus-5-5"), [], {
    files: { "client.py": "import instructor\nMODE = instructor.Mode.ANTHROPIC_JSON" },
  });
  reports("an unknown mode", create(", mode=pick()", "opus-5-5", "Aliased"), []);
  reports("another provider", 'instructor.from_provider("openai/gpt-5").create(response_model=Aliased)', []);
});

describe("Pydantic AI", () => {
  const reports = reporter(
    "main.py",
    `from pydantic_ai import Agent, RunContext, Tool, ToolOutput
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
  const FORCED = "warning forced-tool-choice-unsupported output_type";
  for (const type of ["list[Answer]", "Answer | Aliased", "[Answer, Aliased]", "bool"])
    reports(type, agent("opus-5-5", `output_type=${type}`), FORCED);
  for (const type of ["str", "Answer | str", "[Answer, str]"])
    reports(type, agent("opus-5-5", `output_type=${type}`), []);
  reports(
    "the options of a run",
    `${agent("haiku-5-5")}agent.run_sync(text, model_settings={"temperature": 0.2})`,
    'error unsupported-sampling "temperature"',
  );
  reports(
    "a fallback model",
    'from pydantic_ai.models.fallback import FallbackModel\nAgent(FallbackModel("openai:gpt-5", "anthropic:claude-opus-5-5"), output_type=Answer)',
    FORCED.replace("warning", "error"),
  );
  const lone = 'def a(x: int): ...\ntool = Tool(a, name="a.b")\n';
  reports("a tool that no agent is seen to get", lone, 'warning invalid-tool-name "a.b"');
  reports("a tool for another provider", `${lone}Agent("openai:gpt-5", tools=[tool])`, []);
  reports("on Fable", agent("fable-5-2", "output_type=Answer"), []);
  reports(
    "a native one",
    `from pydantic_ai import NativeOutput\n${agent("opus-5-5", "output_type=NativeOutput(Answer)")}`,
    [],
  );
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

describe("a model id that is passed on", () => {
  const files = {
    "app/__init__.py": '"""Docs."""\nfrom app.tasks import review\n__all__ = ["review"]',
    "app/tasks.py": "from app.query import query\ndef review(text, model):\n    return query(text, llm_model=model)",
    "app/query.py": "from app.llm import ask\ndef query(text, llm_model):\n    return ask(llm_model, text)",
    "app/llm.py":
      "import litellm\ndef ask(model, text):\n    return litellm.completion(model=model, messages=text, temperature=0.2)",
  };
  const reports = reporter("main.py", "from app import review\n", { litellm: "1.82.6" });
  const ID = '"anthropic/claude-opus-5-5"';
  reports("through three files and an index", `review(text, ${ID})`, `error unsupported-sampling ${ID}`, { files });
  reports("to a request that it takes", 'review(text, "anthropic/claude-haiku-4-5")', [], { files });
});

describe("a model that cannot be followed", () => {
  const reports = reporter("llm.py", "import litellm\ndef ask(model, config):\n", { litellm: "1.82.6" });
  const ask = (model = "model", more = "temperature=0.2") =>
    `    litellm.completion(model=${model}, messages=messages, ${more})`;
  const WARM = "warning unsupported-sampling temperature";
  const ROLES = 'PLAN_MODEL = "anthropic/claude-opus-5-5"\nTITLE_MODEL = "anthropic/claude-haiku-4-5"';
  const roles = { files: { "config.py": ROLES } };
  const shared = (config) => ({
    files: { "config.py": config, "other.py": "import litellm\nlitellm.completion(**a)" },
  });
  reports("is the only one named", ask(), WARM, shared('IDS = {"big": "claude-opus-5-5"}'));
  reports("is any that is chosen, at the project's one request", ask(), WARM, roles);
  reports("but not among several requests", ask(), [], shared(ROLES));
  reports("where it is the general setting", ask(), WARM, shared(ROLES.replace("PLAN", "DEFAULT")));
  reports("or the setting of its name", ask("config.plan_model"), WARM, shared(ROLES));
  reports("and no other", ask("config.title_model"), [], roles);
  reports("beside further keywords, which cannot override", ask("model", "temperature=0.2, **config"), WARM, roles);
  reports(
    "in LangChain",
    "    from langchain.chat_models import init_chat_model\n    init_chat_model(model, temperature=0.2)",
    WARM,
    roles,
  );
  reports(
    "with its limit",
    ask("model", 'max_tokens=2000, thinking={"type": "enabled", "budget_tokens": 3000}'),
    "warning invalid-thinking-budget 3000",
    { files: { "config.py": 'MODEL = "claude-haiku-4-5"' } },
  );
  reports("is none of a price table", ask(), [], {
    files: { "prices.py": 'PRICES = {"claude-opus-5-5": 4, "claude-haiku-4-5": 1}' },
  });
  reports("may decide the field", ask("model", "temperature=0.2 if samples(model) else None"), [], roles);
  reports("or the call", `    if "opus" in model: return\n${ask()}`, [], roles);
  reports("may go to a gateway", ask("model", 'temperature=0.2, api_base="http://localhost:4000"'), [], roles);
});

describe("a response model that is handed to a wrapper", () => {
  const reports = reporter("models.py", MODELS, { instructor: "1.11.3", "pydantic-ai-slim": "2.33.0" });
  const INSTRUCTOR = `import instructor
def ask(text, shape):
    return instructor.from_anthropic(client).create(model="claude-haiku-4-5", response_model=shape)`;
  const AGENT =
    'from pydantic_ai import Agent\ndef ask(text, shape): Agent("anthropic:claude-opus-5", output_type=shape)';
  const used = (call, llm = INSTRUCTOR) => ({
    files: { "models.py": MODELS, "llm.py": llm, "use.py": `import models, llm\n${call}` },
  });
  const WARNING = BAD_KEY.replace("error", "warning");
  reports("by position", "", WARNING, used("llm.ask(text, models.Aliased)"));
  reports("by a keyword, from further up", "", WARNING, used("service.run(text, output_type=models.Aliased)"));
  reports("around Pydantic AI", "", WARNING, used("llm.ask(text, models.Aliased)", AGENT));
  reports("but not another model", "", [], used("llm.ask(text, models.Answer)"));
  reports("nor a route's", "", [], used('@app.get("/", response_model=models.Aliased)\ndef read(): ...'));
  reports("nor one that is only parsed", "", [], used("load(text, models.Aliased)"));
  reports("nor for another provider", "", [], used('llm.ask(text, models.Aliased, model="gpt-5")'));
  const inJson = INSTRUCTOR.replace("client", "client, mode=instructor.Mode.ANTHROPIC_JSON");
  reports("nor in a mode without tools", "", [], used("llm.ask(text, models.Aliased)", inJson));
});
