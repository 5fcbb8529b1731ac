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
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const RULE = "wrong-type";
const round = (call, result) =>
  request({ tools: [tool()], messages: [user("Weather?"), assistant([toolUse(call)]), user([toolResult(result)])] });
const saying = (content) => request({ messages: [user(content)] });

const CASES = [
  ["input as JSON text", (input) => round({ input }), '{"city":"Oslo"}', { city: "Oslo" }],
  ["input as empty text", (input) => round({ input }), "", {}],
  ["input as broken JSON", (input) => round({ input }), '{"city', { input: '{"city' }],
  ["input as null", (input) => round({ input }), null, {}],
  ["an object as a result", (content) => round({}, { content }), { degrees: 4 }, '{"degrees":4}'],
  ["a number as a result", (content) => round({}, { content }), 4, "4"],
  ["rows as a result", (content) => round({}, { content }), [{ day: 1 }, { day: 2 }], '[{"day":1},{"day":2}]'],
  ["one block as a result", (content) => round({}, { content }), text("Rain"), [text("Rain")]],
  ["an MCP result as a result", (content) => round({}, { content }), { content: [text("Rain")] }, [text("Rain")]],
  ["null as a flag", (system) => request({ system }), null, undefined],
  ["a flag in quotes", (is_error) => round({}, { is_error }), "true", true],
  ["one block as content", saying, text("Hi"), [text("Hi")]],
  ["a string among blocks", (item) => saying([item]), "Hi", text("Hi")],
  ["nested blocks", (item) => saying([item]), [text("Hi")], text("Hi")],
  ["a prompt as messages", (messages) => request({ messages }), "Hi", [user("Hi")]],
  ["one tool", (tools) => request({ tools }), tool(), [tool()]],
  ["one stop sequence", (stop_sequences) => request({ stop_sequences }), "END", ["END"]],
  ["a number in quotes", (max_tokens) => request({ max_tokens }), "100", 100],
  ["a bare thinking type", (thinking) => request({ thinking }), "adaptive", { type: "adaptive" }],
  ["a switch as a marker", (cache_control) => request({ cache_control }), true, { type: "ephemeral" }],
  [
    "true as a schema",
    (input_schema) => request({ tools: [tool({ input_schema })] }),
    true,
    { type: "object", properties: {} },
  ],
  ["seconds as a lifetime", (ttl) => request({ cache_control: { type: "ephemeral", ttl } }), 3600, "1h"],
  ["a message as the system prompt", (system) => request({ system }), { role: "system", content: "Hi" }, [text("Hi")]],
  ["a null description", (description) => request({ tools: [tool({ description })] }), null, undefined],
  [
    "an address as a source",
    (source) => saying([{ type: "image", source }]),
    "https://a.example/b.png",
    { type: "url", url: "https://a.example/b.png" },
  ],
];
for (const [title, build, bad, good] of CASES) flags(RULE, title, build(at(bad)), { fixed: build(good) });

flags(RULE, "null content", request({ messages: [user("Hi"), assistant(at(null)), user("Hello?")] }), {
  fixed: request({ messages: [user("Hi"), user("Hello?")] }),
});
flags(RULE, "null where refusal is unproven", request({ metadata: at(null) }), { level: "warning", fixed: request() });

quiet(
  "nulls that the API takes",
  request({
    tools: [
      tool({ type: null }),
      { type: "web_search_20250305", name: "web_search", max_uses: null, user_location: null },
    ],
    messages: [user([text("Hi", { cache_control: null, citations: null })])],
  }),
);
quiet("an empty system prompt", request({ system: [] }));
quiet("unknown values", round({ input: UNKNOWN_VALUE }, { content: UNKNOWN_VALUE }));
quiet("a template's placeholders", request({ max_tokens: "{{limit}}", tools: "${TOOLS}", tool_choice: "$CHOICE" }));

flags(RULE, "a null caller", round({ caller: at(null) }), { fixed: round() });
flags(RULE, "a null temperature", request({ temperature: at(null) }), { fixed: request() });
flags(RULE, "a null limit", request({ max_tokens: at(null) }), { fixed: request() });
