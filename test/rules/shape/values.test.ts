import { assistant, at, flags, request, text, tool, toolResult, toolUse, user } from "../../support/rules";

const cached = (ttl) => request({ cache_control: { type: "ephemeral", ttl } });
const sourced = (type, source) => request({ messages: [user([{ type, source }])] });
const searching = (type, fields = {}) => request({ tools: [{ type, name: "web_search", ...fields }] });
const round = (...messages) => request({ tools: [tool()], messages: [user("Weather?"), ...messages] });
const answering = (result) => round(assistant([toolUse()]), user([toolResult(result)]));

flags("invalid-value", "another spelling of an hour", cached(at("60m")), { fixed: cached("1h") });
flags("invalid-value", "a lifetime that does not exist", cached(at("2d")), {
  message: '"5m" or "1h"',
  safety: "manual",
});
flags("invalid-value", "image/jpg", sourced("image", { type: "base64", media_type: at("image/jpg"), data: "AAAA" }), {
  fixed: sourced("image", { type: "base64", media_type: "image/jpeg", data: "AAAA" }),
});
flags(
  "invalid-value",
  "encoded text",
  sourced("document", { type: "base64", media_type: at("text/csv"), data: "YSxi" }),
  {
    fixed: sourced("document", { type: "text", media_type: "text/plain", data: "a,b" }),
  },
);
flags("invalid-value", "a number below its bound", searching("web_search_20250305", { max_uses: at(0) }), {
  fixed: searching("web_search_20250305", { max_uses: 1 }),
});
flags("invalid-value", "a fraction", searching("web_search_20250305", { max_uses: at(2.5) }), {
  message: "whole number",
});
flags("invalid-value", "a level that may be new", request({ speed: at("ludicrous") }), { level: "warning" });

flags("unknown-type", "an undated tool", searching(at("web_search")), { fixed: searching("web_search_20260318") });
flags("unknown-type", "a mistyped date", searching(at("web_search_20250306")), {
  fixed: searching("web_search_20250305"),
});
flags("unknown-type", "a newer date", searching(at("web_search_20270301")), { level: "warning" });
flags("unknown-type", "an unheard-of tool", searching(at("teleport_20270301")), { level: "warning" });
flags("unknown-type", "a type on a custom tool", request({ tools: [tool({ type: at("object") })] }), {
  fixed: request({ tools: [tool()] }),
});
flags(
  "unknown-type",
  "Gemini's role, without a cascade",
  round({ role: at("model"), content: [toolUse()] }, user([toolResult()])),
  {
    fixed: answering({}),
  },
);
flags("unknown-type", "a misspelt result, without a cascade", answering({ type: at("tool_results") }), {
  fixed: answering({}),
});
flags("unknown-type", "a call inside a result", answering({ content: [{ type: at("tool_use") }] }), {
  fixed: answering({ content: [text('{"type":"tool_use"}')] }),
});
flags(
  "unknown-type",
  "a stream event as a block",
  round(assistant([{ type: at("text_delta"), text: "Hi" }]), user("Hm")),
);
flags("unknown-type", "an unheard-of block", request({ messages: [user([{ type: at("hologram") }])] }), {
  level: "warning",
});
flags("unknown-type", "required as a type", request({ tools: [tool()], tool_choice: { type: at("required") } }), {
  fixed: request({ tools: [tool()], tool_choice: { type: "any" } }),
});

flags(
  "invalid-value",
  "an image in the system prompt",
  request({ system: [{ type: at("image"), source: { type: "file", file_id: "file_1" } }] }),
  { message: 'needs "text"' },
);
flags(
  "invalid-value",
  "another maker's server tool",
  round(
    assistant([
      { type: "server_tool_use", id: "srvtoolu_1", name: at("webReader"), input: {} },
      { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [] },
    ]),
    user("Thanks."),
  ),
  { level: "warning" },
);

const choosing = (tool_choice) => request({ tools: [tool()], tool_choice });
flags("unknown-type", "an object in place of its tag", choosing({ type: at({ type: "tool", name: "get_weather" }) }), {
  fixed: choosing({ type: "tool", name: "get_weather" }),
});

const sampled = (fields) => request({ model: "claude-haiku-4-5", ...fields });
flags("invalid-value", "-1 for an unset top_p", sampled({ top_p: at(-1) }), { fixed: sampled() });
flags("invalid-value", "-1 for an unset top_k", sampled({ top_k: at(-1) }), { level: "warning", fixed: sampled() });
