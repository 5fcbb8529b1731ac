import { atKey, flags, quiet, request, UNKNOWN_VALUE } from "../../support/rules";

const old = { sent: { version: "2023-06-01" } };
const haiku = (fields) => request({ model: "claude-haiku-4-5", ...fields });
const thinking = { type: "enabled", budget_tokens: 2000 };

flags("unsupported-sampling", "on a new model", request({ [atKey("temperature")]: 0, [atKey("top_k")]: 5 }), {
  fixed: request(),
});
flags("unsupported-sampling", "top_p 1 is not the default", request({ [atKey("top_p")]: 1 }), old);
flags("unsupported-sampling", "a default on 5.6", request({ model: "claude-opus-5-6", [atKey("temperature")]: 1 }), {
  ...old,
  level: "warning",
});
flags("unsupported-sampling", "under the current version", haiku({ [atKey("temperature")]: 1 }), {
  sent: { version: "2026-10-21" },
  message: "on every model",
  fixed: haiku(),
});
flags("unsupported-sampling", "under an unknown version", haiku({ [atKey("temperature")]: 0.5 }), {
  level: "warning",
  safety: "manual",
});
quiet("under the old version", haiku({ temperature: 0.5, top_k: 5 }), old);
quiet("under a configured version", haiku({ top_p: 0.5 }), { settings: { apiVersion: "2023-06-01" } });
quiet("the default on a new model", request({ temperature: 1 }), old);
quiet("a value that may be undefined", request({ temperature: UNKNOWN_VALUE }));
quiet("another maker's model", request({ model: "deepseek-chat", system: "Be brief.", temperature: 0.5 }), {
  only: "program",
});

flags("sampling-conflict", "with thinking", haiku({ thinking, [atKey("temperature")]: 0.5, [atKey("top_k")]: 5 }), {
  fixed: haiku({ thinking }),
});
flags("sampling-conflict", "a low top_p with thinking", haiku({ thinking, [atKey("top_p")]: 0.9 }), old);
flags("sampling-conflict", "both", haiku({ temperature: 0.5, [atKey("top_p")]: 0.9 }), {
  ...old,
  fixed: haiku({ temperature: 0.5 }),
});
flags("sampling-conflict", "both defaults", request({ temperature: 1, [atKey("top_p")]: 0.99 }), old);
quiet("temperature 1 with thinking", haiku({ thinking, temperature: 1 }), old);
quiet("both on Sonnet 4", request({ model: "claude-sonnet-4-0", temperature: 0.5, top_p: 0.9 }), {
  ...old,
  also: ["retired-model"],
});
