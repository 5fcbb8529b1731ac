import { at, flags, quiet, request } from "../../support/rules";

const sent = { version: "2023-06-01" };
const on = (model) => request({ model });

flags("retired-model", "in a call", on(at("claude-3-5-sonnet-latest")), {
  sent,
  message: "on 2025-10-28. Use claude-sonnet-4-6",
  safety: "manual",
  fixes: { Switch: on("claude-sonnet-4-6") },
});
flags("retired-model", "in a file", on(at("claude-sonnet-4-5")), { level: "warning", only: "data" });
flags("retired-model", "on Bedrock, in its spelling", on(at("eu.anthropic.claude-3-haiku-20240307-v1:0")), {
  level: "warning",
  only: "data",
  fixes: { Switch: on("eu.anthropic.claude-haiku-4-5-20251001-v1:0") },
});
flags("retired-model", "as a fallback", request({ fallbacks: [{ model: at("claude-opus-4-1") }] }), {
  sent: { betas: ["server-side-fallback-2026-07-01"] },
});
flags("retired-model", "when switched to", on(at("claude-opus-5")), {
  sent,
  settings: { switchTo: "claude-opus-4-1" },
  message: "claude-opus-4-1 was retired",
  level: "error",
});
quiet("the age of a model that is switched away from", on("claude-3-opus-latest"), {
  settings: { switchTo: "claude-opus-5" },
});
flags("deprecated-model", "Opus 4.5", on(at("claude-opus-4-5")), { message: "2027-01-22. Move to claude-opus-5-5" });

for (const [written, meant] of [
  ["claude-sonet-4-6", "claude-sonnet-4-6"],
  ["cluade-opus-5", "claude-opus-5"],
  ["claude-sonnet-4.6", "claude-sonnet-4-6"],
  ["Claude Opus 4.8", "claude-opus-4-8"],
  ["claude-4-5-haiku", "claude-haiku-4-5-20251001"],
  ["claude-sonnet-4-6-20260217", "claude-sonnet-4-6"],
  ["claude-haiku-4-5-20251015", "claude-haiku-4-5-20251001"],
  ["claude-opus-5-latest", "claude-opus-5"],
  ["claude-opus-5-0", "claude-opus-5"],
  ["claude-opus-5[1m]", "claude-opus-5"],
  ["sonnet-5", "claude-sonnet-5"],
])
  flags("unknown-model", written, on(at(written)), { sent, fixed: on(meant) });

flags("unknown-model", "a slip with no known destination", on(at("claude-opus-5.5")), {
  level: "warning",
  only: "data",
});
flags("unknown-model", "an id that may be new", on(at("claude-opus-7")), { sent, level: "warning", safety: "manual" });
flags("unknown-model", "a gateway's id sent to the Claude API", on(at("anthropic/claude-opus-5")), { sent });
flags("unknown-model", "another maker's id sent to the Claude API", on(at("gpt-5")), { sent });
flags(
  "unknown-model",
  "the Claude API's id sent to Vertex",
  request({ model: at("claude-haiku-4-5-20251001"), anthropic_version: "vertex-2023-10-16" }),
  {
    level: "warning",
    only: "data",
    fixed: request({ model: "claude-haiku-4-5@20251001", anthropic_version: "vertex-2023-10-16" }),
  },
);

for (const id of ["global.anthropic.claude-opus-5-6", "claude-opus-4-8@default", "~anthropic/claude-opus-latest"])
  quiet(id, { ...on(id), system: "Be brief.", thinking: { type: "adaptive" } }, { only: "data" });
quiet("a template's slot", on("{{ claude_model }}"), { sent });
quiet("a configured model", on("claude-opus-7"), { sent, settings: { models: { "claude-opus-7": {} } } });
flags("unknown-model", "a slip in the switched-to id leaves the text alone", on(at("claude-opus-5")), {
  level: "warning",
  settings: { switchTo: "claude-opsu-5-6" },
  fixed: on("claude-opus-5"),
});
