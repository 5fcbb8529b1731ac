import {
  assistant,
  at,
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

const { name, description, input_schema: schema } = tool();
const definition = { name, description, parameters: schema };
const claude = (fields) => request({ system: "Be brief.", tools: [tool()], ...fields });
const round = (...messages) => claude({ messages: [user("Weather?"), ...messages] });
const ROUND = round(assistant([toolUse()]), user([toolResult()]));
const RAIN = toolResult().content;
const CALL = { id: "toolu_1", type: "function", function: { name, arguments: '{"city":"Oslo"}' } };

for (const [title, entry] of Object.entries({
  "Chat Completions": { [atKey("type")]: "function", function: definition },
  Responses: { [atKey("type")]: "function", ...definition },
  MCP: { name, title: "Weather", description, [atKey("inputSchema")]: schema, annotations: { readOnlyHint: true } },
  Converse: { [atKey("toolSpec")]: { name, description, inputSchema: { json: schema } } },
  Gemini: { [atKey("functionDeclarations")]: [definition] },
}))
  flags("foreign-tool", title, claude({ tools: [entry] }), { fixed: claude({}) });

flags(
  "foreign-tool",
  "several Gemini declarations",
  claude({ tools: [{ [atKey("functionDeclarations")]: [definition, { ...definition, name: "b" }] }] }),
  {
    fixed: claude({ tools: [tool(), tool({ name: "b" })] }),
  },
);
quiet("a handler under the key function", claude({ tools: [tool({ function: UNKNOWN_VALUE })] }));

for (const [written, meant] of [
  ["auto", { type: "auto" }],
  ["required", { type: "any" }],
  [name, { type: "tool", name }],
  [
    { type: "function", function: { name } },
    { type: "tool", name },
  ],
  [
    { type: "function", name },
    { type: "tool", name },
  ],
  [{ type: name }, { type: "tool", name }],
  [{ any: {} }, { type: "any" }],
])
  flags("foreign-tool-choice", JSON.stringify(written), claude({ tool_choice: at(written) }), {
    fixed: claude({ tool_choice: meant }),
  });

for (const [key, value, fields] of [
  ["stop", "END", { stop_sequences: ["END"] }],
  ["user", "u1", { metadata: { user_id: "u1" } }],
  ["reasoning_effort", "low", { output_config: { effort: "low" } }],
  ["parallel_tool_calls", false, { tool_choice: { type: "auto", disable_parallel_tool_use: true } }],
  ["parallel_tool_calls", true, {}],
  [
    "response_format",
    { type: "json_schema", json_schema: { name: "answer", schema: { type: "string" } } },
    { output_config: { format: { type: "json_schema", schema: { type: "string" } } } },
  ],
])
  flags("foreign-parameter", `${key}: ${JSON.stringify(value)}`, claude({ [atKey(key)]: value }), {
    fixed: claude(fields),
  });
flags(
  "foreign-parameter",
  "JSON mode has no counterpart",
  claude({ [atKey("response_format")]: { type: "json_object" } }),
  { safety: "manual" },
);

for (const [title, body] of Object.entries({
  "the role tool": round(assistant([toolUse()]), { role: at("tool"), tool_call_id: "toolu_1", content: RAIN }),
  "an id on a user message": round(assistant([toolUse()]), { ...user(RAIN), [atKey("tool_call_id")]: "toolu_1" }),
  "the role tool without an id": round(assistant([toolUse()]), { role: at("tool"), content: RAIN }),
  "the role tool around a result": round(assistant([toolUse()]), { role: at("tool"), content: [toolResult()] }),
  tool_calls: round({ role: "assistant", content: null, [atKey("tool_calls")]: [CALL] }, user([toolResult()])),
  "Responses items": round(
    { type: at("function_call"), call_id: "toolu_1", ...CALL.function },
    { type: at("function_call_output"), call_id: "toolu_1", output: RAIN },
  ),
  "Gemini parts": claude({
    messages: [
      user("Weather?"),
      { role: "model", [atKey("parts")]: [{ functionCall: { id: "toolu_1", name, args: { city: "Oslo" } } }] },
      user([toolResult()]),
    ],
  }),
}))
  flags("foreign-message", title, body, { fixed: ROUND });

flags(
  "foreign-message",
  "text beside tool_calls is kept",
  round({ ...assistant("I will look."), [atKey("tool_calls")]: [CALL] }, user([toolResult()])),
  {
    fixed: round(assistant([text("I will look."), toolUse()]), user([toolResult()])),
  },
);

const PNG = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
const url = "https://example.com/a.png";
for (const [title, block, meant] of [
  ["a data URL", { type: at("image_url"), image_url: { url: "data:image/png;base64,AAAA" } }, PNG],
  ["an address", { type: at("input_image"), image_url: url }, { type: "image", source: { type: "url", url } }],
  ["an MCP image", { type: at("image"), data: "AAAA", mimeType: "image/png" }, PNG],
  ["Gemini's inline data", at({ inlineData: { mimeType: "image/png", data: "AAAA" } }), PNG],
  ["a Converse image", at({ image: { format: "png", source: { bytes: "AAAA" } } }), PNG],
  ["input_text", { type: at("input_text"), text: "Hi" }, text("Hi")],
  ["an MCP resource", { type: at("resource"), resource: { uri: "file:///a", text: "Hi" } }, text("Hi")],
  [
    "a file",
    { type: at("file"), file: { file_data: "data:application/pdf;base64,AAAA" } },
    { type: "document", source: { type: "base64", media_type: "application/pdf", data: "AAAA" } },
  ],
])
  flags("foreign-block", title, claude({ messages: [user([block])] }), {
    fixed: claude({ messages: [user([meant])] }),
  });

flags(
  "foreign-block",
  "a Vercel call",
  round(
    assistant([{ type: at("tool-call"), toolCallId: "toolu_1", toolName: name, input: { city: "Oslo" } }]),
    user([toolResult()]),
  ),
  { fixed: ROUND },
);
flags(
  "foreign-block",
  "a Vercel result",
  round(
    assistant([toolUse()]),
    user([{ type: at("tool-result"), toolCallId: "toolu_1", output: { type: "text", value: RAIN } }]),
  ),
  { fixed: ROUND },
);

flags(
  "openai-request",
  "a whole Chat Completions body",
  request({
    max_tokens: undefined,
    max_completion_tokens: 4096,
    seed: 1,
    tools: [{ type: "function", [atKey("function")]: definition }],
    tool_choice: "auto",
    parallel_tool_calls: false,
    messages: [
      { role: "system", content: "Be brief." },
      user("Weather?"),
      { role: "assistant", content: null, tool_calls: [CALL] },
      { role: "tool", tool_call_id: "toolu_1", content: RAIN },
    ],
  }),
  { only: "data", fixes: { Convert: { ...ROUND, tool_choice: { type: "auto", disable_parallel_tool_use: true } } } },
);
flags(
  "foreign-tool",
  "OpenAI's format sent to the Messages API",
  request({ tools: [{ [atKey("type")]: "function", function: definition }] }),
  {
    sent: { endpoint: "messages" },
  },
);

flags("header-in-body", "betas in a body for the Claude API", request({ [atKey("anthropic_beta")]: [] }), {
  sent: { endpoint: "messages" },
  fixed: request(),
});
quiet(
  "betas in a Bedrock body",
  request({ model: undefined, anthropic_version: "bedrock-2023-05-31", anthropic_beta: [] }),
  {
    only: "data",
  },
);
