import { chat, QUESTION, search, searchResult, WEB_SEARCH } from "../../support/conversations";
import { assistant, at, flags, quiet, text, UNKNOWN_SPREAD, UNKNOWN_VALUE, user } from "../../support/rules";

const HAIKU = { model: "claude-haiku-4-5" };
const prefill = (content) => ({ role: at("assistant"), content });
const FORMAT = {
  type: "json_schema",
  schema: { type: "object", properties: { sky: { type: "string" } }, additionalProperties: false },
};

flags("unsupported-prefill", "a newer model", chat([prefill("It is ")]), {
  message: "claude-sonnet-5",
  fixed: chat([assistant("It is "), user("Continue.")]),
  fixes: { Remove: chat([]) },
});
flags("unsupported-prefill", "after a gap", chat([UNKNOWN_SPREAD, prefill("{")]));
flags("unsupported-prefill", "an empty one", chat([prefill("")]), { level: "warning", fixed: chat([]) });
flags(
  "unsupported-prefill",
  "with an output format",
  chat([prefill("{")], { ...HAIKU, output_config: { format: FORMAT } }),
);
flags(
  "unsupported-prefill",
  "with thinking",
  chat([prefill("{")], { ...HAIKU, thinking: { type: "enabled", budget_tokens: 1024 } }),
  { level: "warning" },
);
flags("prefill-trailing-whitespace", "a line break", chat([assistant([text(at("Answer:\n"))])], HAIKU), {
  safety: "safe",
  fixed: chat([assistant([text("Answer:")])], HAIKU),
});

quiet("a model that takes a prefill", chat([assistant("{")], HAIKU));
quiet("an unknown model", chat([assistant("{")], { model: UNKNOWN_VALUE }));
quiet("a response that may be paused", chat([assistant(UNKNOWN_VALUE)]));
quiet("a paused turn that ends with a result", chat([assistant([search(), searchResult()])], { tools: [WEB_SEARCH] }));
quiet("a compaction stop", chat([assistant([{ type: "compaction", content: "They talk of rain." }])]));
quiet("a fallback credit", chat([assistant("It is")], { fallback_credit_token: "token" }));
quiet("token counting", chat([assistant("It is ")], { max_tokens: undefined }), { sent: { endpoint: "count_tokens" } });
quiet("whitespace at the end of an earlier turn", chat([assistant("Rain. "), QUESTION]));
