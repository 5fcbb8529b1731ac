import { at, flags, quiet, request, text, tool, UNKNOWN_SPREAD, UNKNOWN_VALUE } from "../../support/rules";

const FORCED = "forced-tool-choice-unsupported";
const opus = (fields) => request({ model: "claude-opus-5-5", tools: [tool()], ...fields });
const named = (type = "tool", name = "get_weather") => ({ type, name });
const auto = { type: "auto" };
const schema = { ...tool().input_schema, additionalProperties: false };
const strictTool = tool({ input_schema: schema, strict: true });
const sentence = "Always answer by calling the get_weather tool.";

flags(FORCED, "one tool", opus({ tool_choice: named(at("tool")) }), {
  message: 'claude-opus-5-5 rejects tool_choice "tool"',
  fixed: opus({ tools: [strictTool], tool_choice: auto }),
  fixes: {
    "system prompt": opus({ tools: [strictTool], tool_choice: auto, system: sentence }),
    "output_config.format": opus({ tools: undefined, output_config: { format: { type: "json_schema", schema } } }),
    Switch: opus({ model: "claude-opus-5", tool_choice: named() }),
  },
});
flags(FORCED, "a prompt in a string", opus({ system: "Be brief.", tool_choice: named(at("tool")) }), {
  fixes: { "system prompt": opus({ system: `Be brief.\n\n${sentence}`, tools: [strictTool], tool_choice: auto }) },
});
flags(FORCED, "a prompt in blocks", opus({ system: [text("Be brief.")], tool_choice: named(at("tool")) }), {
  fixes: {
    "system prompt": opus({ system: [text("Be brief."), text(sentence)], tools: [strictTool], tool_choice: auto }),
  },
});
flags(FORCED, "keeps the parallel flag", opus({ tool_choice: { type: at("any"), disable_parallel_tool_use: true } }), {
  fixed: opus({ tools: [strictTool], tool_choice: { ...auto, disable_parallel_tool_use: true } }),
});
const many = Array.from({ length: 21 }, (_, index) => tool({ name: `station_${index}` }));
flags(FORCED, "too many tools to be strict", opus({ tools: many, tool_choice: { type: at("any") } }), {
  fixed: opus({ tools: many, tool_choice: auto }),
});
flags(FORCED, "unknown tools", opus({ tools: UNKNOWN_VALUE, tool_choice: { type: at("any") } }), { safety: "unsafe" });
flags(FORCED, "on Bedrock", opus({ model: "us.anthropic.claude-sonnet-5-6", tool_choice: named(at("tool")) }), {
  only: "data",
  fixes: { Switch: opus({ model: "us.anthropic.claude-sonnet-5", tool_choice: named() }) },
});
flags(FORCED, "behind a gateway", opus({ model: "anthropic/claude-opus-5.5", tool_choice: { type: at("any") } }), {
  only: "data",
  level: "warning",
});
flags(FORCED, "an assumed model", opus({ model: UNKNOWN_VALUE, tool_choice: { type: at("any") } }), {
  settings: { model: "claude-fable-5-2" },
});
for (const model of ["claude-haiku-5-5", "claude-opus-5", "claude-sonnet-5", "claude-fable-5"])
  quiet(`forcing on ${model}`, opus({ model, tool_choice: named(), thinking: { type: "adaptive" } }));

const THINKING = "forced-tool-choice-with-thinking";
const sonnet = (type, thinking) => opus({ model: "claude-sonnet-4-6", tool_choice: { type }, thinking });
flags(THINKING, "manual", sonnet(at("any"), { type: "enabled", budget_tokens: 2000 }), { fixed: sonnet("any") });
flags(THINKING, "adaptive on 4.6", sonnet(at("any"), { type: "adaptive" }), { level: "warning" });
flags(
  THINKING,
  "adaptive on 5",
  { ...sonnet(at("any"), { type: "adaptive" }), model: "claude-opus-5" },
  { level: "hint" },
);

const UNKNOWN_TOOL = "tool-choice-unknown-tool";
const choosing = (name, tools) => request({ tools, tool_choice: named("tool", name) });
const two = [tool(), tool({ name: "get_time" })];
flags(UNKNOWN_TOOL, "a slip", choosing(at("getWeather"), two), { fixed: choosing("get_weather", two) });
flags(UNKNOWN_TOOL, "the only tool", choosing(at("extract"), [tool()]), { fixed: choosing("get_weather", [tool()]) });
flags(UNKNOWN_TOOL, "no likely tool", choosing(at("extract"), two), {
  fixed: request({ tools: two, tool_choice: auto }),
});
flags(UNKNOWN_TOOL, "a member", choosing(at("zoom"), [{ type: "computer_toolset_20260801" }]), { message: "toolset" });
flags(UNKNOWN_TOOL, "no tools", request({ tool_choice: { type: at("any") } }), { fixed: request() });
flags(UNKNOWN_TOOL, "an empty list", opus({ tools: [], tool_choice: named(at("tool")) }));
quiet("auto without tools", request({ tool_choice: auto }));
quiet("none without tools", request({ tools: [], tool_choice: { type: "none" } }));
quiet("more tools elsewhere", choosing("extract", [tool(), UNKNOWN_SPREAD]));
quiet("a tool of unknown name", choosing("extract", [tool({ name: UNKNOWN_VALUE })]));
quiet("forcing the wait tool", choosing("wait", [tool(), { type: "wait_20261101", name: "wait" }]));

const executor = { type: "code_execution_20260120", name: "code_execution" };
const calledBy = (...allowed_callers) => [executor, tool({ allowed_callers })];
flags("forced-tool-not-direct", "code only", choosing(at("get_weather"), calledBy(executor.type)), {
  fixed: choosing("get_weather", calledBy("direct", executor.type)),
});
flags(
  "forced-tool-not-direct",
  "by default",
  choosing(at("web_search"), [{ type: "web_search_20260209", name: "web_search" }]),
  { level: "warning" },
);

flags("cache-warming-conflict", "a forced call", request({ max_tokens: at(0), tools: two, tool_choice: named() }));
quiet("warming the cache", request({ max_tokens: 0, tools: two }));
