import { at, flags, quiet, request, tool, UNKNOWN_VALUE } from "../../support/rules";

const haiku = (fields) => request({ model: "claude-haiku-4-5", ...fields });
const thinking = (model, type, fields) => request({ model, thinking: type && { type, ...fields } });
const enabled = (budget_tokens) => ({ type: "enabled", budget_tokens });

flags("unsupported-thinking-type", "manual on Opus 5", thinking("claude-opus-5", at("enabled"), { budget_tokens: 9 }), {
  fixed: thinking("claude-opus-5", "adaptive"),
});
flags("unsupported-thinking-type", "adaptive on Haiku 4.5", haiku({ thinking: { type: at("adaptive") } }), {
  fixed: haiku({ thinking: enabled(2048) }),
});
flags("unsupported-thinking-type", "with no room", haiku({ max_tokens: 500, thinking: { type: at("adaptive") } }), {
  fixed: haiku({ max_tokens: 1524, thinking: enabled(1024) }),
});
flags("unsupported-thinking-type", "off on Sonnet 5.5", thinking("claude-sonnet-5-5", at("disabled")), {
  fixed: thinking("claude-sonnet-5-5", "between_tools"),
});
flags("unsupported-thinking-type", "off on Fable", thinking("claude-fable-5", at("disabled")), {
  fixed: thinking("claude-fable-5"),
});
flags("unsupported-thinking-type", "after a switch", thinking("claude-sonnet-5-5", at("between_tools")), {
  settings: { switchTo: "claude-sonnet-5-6" },
  message: "claude-sonnet-5-6 rejects",
});
quiet("manual thinking on Opus 4.6", request({ model: "claude-opus-4-6", thinking: enabled(2000) }));
quiet("thinking off on Opus 5", thinking("claude-opus-5", "disabled"));
quiet("an unknown model", request({ model: UNKNOWN_VALUE, thinking: enabled(2000) }));

flags("invalid-thinking-budget", "too small", haiku({ thinking: enabled(at(500)) }), {
  fixed: haiku({ thinking: enabled(1024) }),
});
flags("invalid-thinking-budget", "equal to max_tokens", haiku({ thinking: enabled(at(4096)) }), {
  fixed: haiku({ thinking: enabled(2048) }),
  fixes: { Raise: haiku({ max_tokens: 8192, thinking: enabled(4096) }) },
});
flags("invalid-thinking-budget", "both too small", haiku({ max_tokens: 500, thinking: enabled(at(200)) }), {
  fixed: haiku({ max_tokens: 1524, thinking: enabled(1024) }),
});
flags("invalid-thinking-budget", "perhaps interleaved", haiku({ tools: [tool()], thinking: enabled(at(9000)) }), {
  level: "warning",
});
quiet("interleaved thinking", haiku({ tools: [tool()], thinking: enabled(9000) }), {
  sent: { betas: ["interleaved-thinking-2025-05-14"] },
});

const effort = (model, level, fields) => request({ model, output_config: level && { effort: level }, ...fields });
const off = { thinking: { type: "disabled" } };
flags("unsupported-effort", "xhigh on 4.6", effort("claude-opus-4-6", at("xhigh")), {
  fixed: effort("claude-opus-4-6", "high"),
});
flags("unsupported-effort", "any on Haiku 4.5", effort("claude-haiku-4-5", at("low")), { fixed: haiku() });
flags("unsupported-effort", "max with thinking off", effort("claude-opus-5", at("max"), off), {
  fixed: effort("claude-opus-5", "high", off),
});
quiet("max on 4.6", effort("claude-opus-4-6", "max"));
quiet("max with thinking off on Sonnet 5", effort("claude-sonnet-5", "max", off));

const clearThinking = (mark = (value) => value) => ({ type: mark("clear_thinking_20251015") });
const clearTools = { type: "clear_tool_uses_20250919" };
flags("invalid-context-edit", "no thinking", haiku({ context_management: { edits: [clearThinking(at)] } }), {
  fixed: haiku({ context_management: { edits: [] } }),
});
flags("invalid-context-edit", "second", request({ context_management: { edits: [clearTools, clearThinking(at)] } }), {
  fixed: request({ context_management: { edits: [clearThinking(), clearTools] } }),
});
flags(
  "invalid-context-edit",
  "twice",
  request({ context_management: { edits: [clearThinking(), clearThinking(at)] } }),
  {
    fixed: request({ context_management: { edits: [clearThinking()] } }),
  },
);
const compacting = (type, value) => ({
  context_management: { edits: [{ type, trigger: { type: "input_tokens", value } }] },
});
flags("invalid-context-edit", "compacting on Haiku 4.5", haiku(compacting(at("compact_20260112"), 60000)));
flags("invalid-context-edit", "compacting too early", request(compacting("compact_20260112", at(1000))), {
  fixed: request(compacting("compact_20260112", 50000)),
});
