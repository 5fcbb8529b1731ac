import { at, atKey, flags, quiet, request, text, user } from "../../support/rules";

const search = (type) => ({ type, name: "web_search" });
const SEARCH = "web_search_20250305";
const image = (type) => user([{ type: "image", source: { type, url: "https://example.com/a.png" } }, text("Look.")]);

const BEDROCK = "us.anthropic.claude-opus-5";
const UNAVAILABLE = "unavailable-on-platform";
flags(UNAVAILABLE, "web search", request({ model: BEDROCK, tools: [search(at(SEARCH))] }), { only: "data" });
flags(UNAVAILABLE, "a URL", request({ model: "claude-haiku-4-5@20251001", messages: [image(at("url"))] }), {
  only: "data",
  level: "warning",
});
quiet("web search on Vertex", request({ model: "claude-haiku-4-5@20251001", tools: [search(SEARCH)] }), {
  only: "data",
});

const COUNT = "unsupported-in-token-count";
const counting = { sent: { endpoint: "count_tokens" } };
const count = (fields) => request({ max_tokens: undefined, ...fields });
flags(COUNT, "max_tokens", request({ [atKey("max_tokens")]: 100 }), counting);
flags(COUNT, "an unlisted field", count({ [atKey("stream")]: false }), { ...counting, level: "warning" });
flags(COUNT, "a server tool", count({ tools: [search(at(SEARCH))] }), counting);
flags(COUNT, "a URL", count({ messages: [image(at("url"))] }), counting);
quiet("counting a client tool", count({ tools: [{ type: "memory_20250818", name: "memory" }] }), counting);

const entry = (custom_id, fields) => ({ custom_id, params: request(fields) });
flags("unsupported-in-batch", "streaming", [entry("a", { [atKey("stream")]: true })], { fixed: [entry("a")] });
flags("unsupported-in-batch", "cache warming", [entry("a", { [atKey("max_tokens")]: 0 })]);
flags("unsupported-in-batch", "waiting", [entry("a", { tools: [{ type: at("wait_20261101"), name: "wait" }] })]);
quiet("streaming switched off in a batch", [entry("a", { stream: false })]);

flags("invalid-custom-id", "a dot", [entry(at("a.pdf"))], { fixed: [entry("a_pdf")] });
flags("invalid-custom-id", "a number", [entry(at(7))], { fixed: [entry("7")] });
flags("invalid-custom-id", "twice", [entry("a"), entry(at("a"))]);

const format = { type: "json_schema", schema: { type: "string" } };
const legacy = request({ [atKey("output_format")]: format });
const moved = request({ output_config: { format } });
flags("legacy-output-format", "without its beta", legacy, { sent: { betas: [] }, fixed: moved, safety: "safe" });
flags("legacy-output-format", "with it", legacy, { sent: { betas: ["structured-outputs-2025-11-13"] }, level: "hint" });
flags("legacy-output-format", "headers unseen", legacy, { level: "warning", only: "data" });
flags("legacy-output-format", "both", { ...moved, [atKey("output_format")]: format }, { sent: {}, fixed: moved });

const none = { sent: { betas: [] } };
const computer = (type) => ({ type, name: "computer", display_width_px: 800, display_height_px: 600 });
const mcp = (mark = (value) => value) => ({
  mcp_servers: [{ type: "url", name: "maps", url: "https://example.com/mcp" }],
  tools: [{ type: mark("mcp_toolset"), mcp_server_name: "maps" }],
});
const aside = { role: "system", content: "Be brief.", [atKey("clear_at")]: "next_user_message" };
flags("missing-beta", "a tool type", request({ tools: [computer(at("computer_20251124"))] }), none);
flags("missing-beta", "an older beta", request({ tools: [computer(at("computer_20251124"))] }), {
  sent: { betas: ["computer-use-2025-01-24"] },
});
flags("missing-beta", "once for MCP", request(mcp(at)), none);
flags("missing-beta", "a value", request({ thinking: { type: "adaptive", display: at("titles") } }), none);
flags("missing-beta", "in a system message", request({ messages: [user("Hello"), aside] }), none);
quiet("betas that cannot be seen", request(mcp()));
quiet("a later beta", request(mcp()), { sent: { betas: ["mcp-client-2027-03-01"] } });
quiet("a beta that is no longer needed", request(), { sent: { betas: ["prompt-caching-2024-07-31"] } });

flags("header-in-body", "over HTTP", request({ [atKey("betas")]: ["compact-2026-01-12"] }), { sent: {} });
quiet("betas in a file of SDK parameters", request({ betas: ["compact-2026-01-12"] }), { only: "data" });

const byUser = (user_id) => request({ metadata: { user_id } });
flags("invalid-user-id", "an address", byUser(at("kari+test@mail.example.com")), { fixed: request({ metadata: {} }) });
flags("invalid-user-id", "too long", byUser(at("a".repeat(513))), { message: "512" });
quiet("an id with an at sign", byUser("tenant@42"));
quiet("the longest id", byUser("a".repeat(512)));

const bedrockBody = (fields) => request({ model: undefined, anthropic_version: "bedrock-2023-05-31", ...fields });
flags("invalid-bedrock-body", "stream in a file", bedrockBody({ [atKey("stream")]: true }), {
  level: "warning",
  only: "data",
  fixed: bedrockBody(),
});
