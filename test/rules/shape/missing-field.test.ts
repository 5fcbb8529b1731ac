import {
  assistant,
  at,
  flags,
  quiet,
  request,
  text,
  tool,
  toolResult,
  toolUse,
  UNKNOWN_SPREAD,
  user,
} from "../../support/rules";

const RULE = "missing-field";
const round = (...messages) => request({ tools: [tool()], messages: [user("Weather?"), ...messages] });
const unbounded = request({ max_tokens: undefined });

flags(RULE, "input_schema", request({ tools: [at(tool({ input_schema: undefined }))] }), {
  message: 'A custom tool needs "input_schema"',
  fixed: request({ tools: [tool({ input_schema: { type: "object", properties: {} } })] }),
});
flags(RULE, "a call's input", round(assistant([at(toolUse({ input: undefined }))]), user([toolResult()])), {
  fixed: round(assistant([toolUse({ input: {} })]), user([toolResult()])),
});
flags(RULE, "a result's id", round(assistant([toolUse()]), user([at(toolResult({ tool_use_id: undefined }))])));
flags(RULE, "a block's type", request({ messages: [user([at({ text: "Hi" })])] }), {
  fixed: request({ messages: [user([text("Hi")])] }),
});
flags(RULE, "a type under another key", request({ messages: [user([at({ kind: "text", text: "Hi" })])] }), {
  fixed: request({ messages: [user([text("Hi")])] }),
});
flags(RULE, "a block among the messages", round(assistant([toolUse()]), at(toolResult())), {
  fixed: round(assistant([toolUse()]), user([toolResult()])),
});
flags(RULE, "the name of the only tool", request({ tools: [tool()], tool_choice: at({ type: "tool" }) }), {
  fixed: request({ tools: [tool()], tool_choice: { type: "tool", name: "get_weather" } }),
});
flags(RULE, "a marker's type", request({ cache_control: at({ ttl: "1h" }) }), {
  fixed: request({ cache_control: { type: "ephemeral", ttl: "1h" } }),
});
flags(RULE, "max_tokens", at(unbounded), { sent: { endpoint: "messages" }, fixed: request() });
flags(RULE, "max_tokens with no known endpoint", at(unbounded), {
  only: ["json", "jsonc"],
  level: "warning",
  message: "counting",
});

quiet("no max_tokens when counting", unbounded, { sent: { endpoint: "count_tokens" } });
quiet("no model in a Bedrock body", request({ model: undefined, anthropic_version: "bedrock-2023-05-31" }), {
  only: "data",
});
quiet("a spread may hold the field", request({ max_tokens: UNKNOWN_SPREAD }));
quiet("a result without content", round(assistant([toolUse()]), user([toolResult({ content: undefined })])));

const ANSWERED = round(assistant([toolUse()]), user([toolResult()]));
flags(RULE, "a result's type", round(assistant([toolUse()]), user([at(toolResult({ type: undefined }))])), {
  fixed: ANSWERED,
});
flags(
  RULE,
  "a call's id comes from its result",
  round(assistant([at(toolUse({ id: undefined }))]), user([toolResult()])),
  { fixed: ANSWERED },
);
flags(RULE, "a built-in tool's type", request({ tools: [at({ name: "web_search", max_uses: 3 })] }), {
  fixed: request({ tools: [{ type: "web_search_20260318", name: "web_search", max_uses: 3 }] }),
});

const answering = (content) => round(assistant([toolUse()]), user([toolResult({ content })]));
flags(RULE, "empty text that a serialiser dropped", answering([text("Rain"), at({ type: "text" })]), {
  fixed: answering([text("Rain")]),
});
const thinking = (block) => round(assistant([block, text("Rain.")]), user("Thanks."));
flags(RULE, "empty thinking that a serialiser dropped", thinking(at({ type: "thinking", signature: "EqQB" })), {
  fixed: thinking({ type: "thinking", signature: "EqQB", thinking: "" }),
});
flags(
  RULE,
  "the ids of a call and of its result",
  round(assistant([at(toolUse({ id: undefined }))]), user([at(toolResult({ tool_use_id: undefined }))])),
  { fixed: round(assistant([toolUse({ id: "toolu_1_0" })]), user([toolResult({ tool_use_id: "toolu_1_0" })])) },
);
