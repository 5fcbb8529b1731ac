import {
  assistant,
  atKey,
  flags,
  quiet,
  request,
  text,
  tool,
  toolResult,
  toolUse,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const RULE = "unknown-field";
const { input_schema } = tool();
const withTool = (entry, fields = {}) => request({ tools: [entry], ...fields });
const round = (call, result = toolResult()) =>
  withTool(tool(), { messages: [user("Weather?"), assistant([call]), user([result])] });
const searched = (fields) =>
  request({
    messages: [
      user("Search."),
      assistant([
        { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: {} },
        { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [], ...fields },
      ]),
      user("Thanks."),
    ],
  });

for (const key of ["parameters", "inputSchema", "input_shema", "args_schema"])
  flags(
    RULE,
    `${key} for input_schema is one finding`,
    withTool(tool({ input_schema: undefined, [atKey(key)]: input_schema })),
    {
      message: '"input_schema"',
      safety: "safe",
      fixed: withTool(tool()),
    },
  );

flags(RULE, "camelCase", request({ max_tokens: undefined, [atKey("maxTokens")]: 4096 }), {
  sent: { endpoint: "messages" },
  fixed: request(),
});
flags(RULE, "a foreign name beside the real one", request({ system: "Hi", [atKey("max_completion_tokens")]: 9 }), {
  message: 'keep only "max_tokens"',
  fixed: request({ system: "Hi" }),
});
flags(
  RULE,
  "a result's id under OpenAI's name",
  round(toolUse(), toolResult({ tool_use_id: undefined, [atKey("tool_call_id")]: "toolu_1" })),
  {
    fixed: round(toolUse()),
  },
);
flags(
  RULE,
  "a result's id under the call's name",
  round(toolUse(), toolResult({ tool_use_id: undefined, [atKey("id")]: "toolu_1" })),
  {
    fixed: round(toolUse()),
  },
);
flags(RULE, "text under content", request({ messages: [user([{ type: "text", [atKey("content")]: "Hi there" }])] }), {
  fixed: request({ messages: [user([text("Hi there")])] }),
});
flags(RULE, "a stream's index", round(toolUse({ [atKey("index")]: 0 })), {
  message: "a stream",
  fixed: round(toolUse()),
});
flags(RULE, "a name on a result", round(toolUse(), toolResult({ [atKey("name")]: "get_weather" })), {
  fixed: round(toolUse()),
});
flags(
  RULE,
  "an id on a result's text",
  round(toolUse(), toolResult({ content: [text("Rain", { [atKey("id")]: "b1" })] })),
  {
    fixed: round(toolUse(), toolResult({ content: [text("Rain")] })),
  },
);
flags(
  RULE,
  "words in the wrong field are not deleted unattended",
  round(toolUse({ [atKey("text")]: "Let me look." })),
  { safety: "manual" },
);
flags(
  RULE,
  "a pasted response is one finding",
  request({
    messages: [user("Hi"), { [atKey("id")]: "msg_1", type: "message", ...assistant("Hello"), usage: {} }, user("Bye")],
  }),
  { message: "a response", fixed: request({ messages: [user("Hi"), assistant("Hello"), user("Bye")] }) },
);
flags(RULE, "the parallel flag at the top level", withTool(tool(), { [atKey("disable_parallel_tool_use")]: true }), {
  fixed: withTool(tool(), { tool_choice: { type: "auto", disable_parallel_tool_use: true } }),
});
flags(
  RULE,
  "the parallel flag on none",
  withTool(tool(), { tool_choice: { type: "none", [atKey("disable_parallel_tool_use")]: true } }),
  {
    fixed: withTool(tool(), { tool_choice: { type: "none" } }),
  },
);
flags(RULE, "effort inside thinking", request({ thinking: { type: "adaptive", [atKey("effort")]: "low" } }), {
  fixed: request({ thinking: { type: "adaptive" }, output_config: { effort: "low" } }),
});
flags(
  RULE,
  "schema keywords on the tool",
  withTool(tool({ input_schema: undefined, [atKey("properties")]: input_schema.properties, required: ["city"] })),
  {
    fixed: withTool(tool()),
  },
);
flags(
  RULE,
  "a cache marker on a message",
  request({ messages: [{ ...user("Hi"), [atKey("cache_control")]: { type: "ephemeral" } }] }),
  {
    fixed: request({ messages: [user([text("Hi", { cache_control: { type: "ephemeral" } })])] }),
  },
);
for (const [key, value] of Object.entries({ name: "computer", strict: true, input_examples: [] }))
  flags(RULE, `${key} on a toolset`, withTool({ type: "computer_toolset_20260801", [atKey(key)]: value }), {
    fixed: withTool({ type: "computer_toolset_20260801" }),
  });
flags(
  RULE,
  "examples on a server tool",
  withTool({ type: "web_search_20250305", name: "web_search", [atKey("input_examples")]: [] }),
);
flags(
  RULE,
  "a name on an output format",
  request({ output_config: { format: { type: "json_schema", [atKey("name")]: "x", schema: { type: "string" } } } }),
);

for (const key of ["colour_scheme", "constructor"])
  flags(RULE, `${key} may be new`, request({ [atKey(key)]: 1 }), { level: "warning", safety: "manual" });
flags(RULE, "a value that may be undefined", request({ [atKey("seed")]: UNKNOWN_VALUE }), { level: "warning" });
flags(RULE, "a gateway's fields", withTool(tool(), { model: "deepseek-chat", [atKey("seed")]: 1 }), {
  level: "warning",
});
flags(RULE, "a stream's index on a server block", searched({ [atKey("index")]: 1 }));

quiet("a server block with a field of its own", searched({ abort_reason: null }));
quiet("a handler on a tool", withTool(tool({ execute: UNKNOWN_VALUE })));
quiet("caller and nulls echoed back", round(toolUse({ caller: { type: "direct" }, cache_control: null })));
quiet("direct callers on a toolset", withTool({ type: "computer_toolset_20260801", allowed_callers: ["direct"] }));
quiet("anything inside a call's input", round(toolUse({ input: { city: "Oslo", index: 0, type: "function" } })));

flags(RULE, "a tool wrapped under its tag", withTool({ type: "custom", [atKey("custom")]: tool() }), {
  fixed: withTool(tool({ type: "custom" })),
});
flags(RULE, "free-form metadata", request({ metadata: { user_id: "u", [atKey("session")]: "a", team: "b" } }), {
  fixed: request({ metadata: { user_id: "u" } }),
});
flags(
  RULE,
  "MCP's extras on a text are one finding",
  round(toolUse(), toolResult({ content: [text("Rain", { [atKey("annotations")]: null, _meta: null })] })),
  {
    fixed: round(toolUse(), toolResult({ content: [text("Rain")] })),
  },
);

flags(RULE, "an application's own field on a call", round(toolUse({ [atKey("_hop")]: 2 })), {
  fixed: round(toolUse()),
});
flags(RULE, "a text block's field on a server result", searched({ [atKey("citations")]: null }), {
  level: "warning",
  fixed: searched(),
});
flags(
  RULE,
  "two fields of a custom tool on a built-in one",
  withTool({ type: "bash_20250124", name: "bash", [atKey("description")]: "Runs.", input_schema }),
  { fixed: withTool({ type: "bash_20250124", name: "bash" }) },
);
flags(
  RULE,
  "a member that the toolset lacks",
  withTool({ type: "computer_toolset_20260801", configs: { [atKey("teleport")]: { enabled: false } } }),
);
