import { answered, chat, QUESTION, system, thinking } from "../../support/conversations";
import {
  assistant,
  at,
  flags,
  quiet,
  request,
  text,
  toolResult,
  toolUse,
  UNKNOWN_SPREAD,
  user,
} from "../../support/rules";

const only = (content) => request({ messages: [user(content)] });

flags("invalid-message-count", "none", request({ messages: at([]) }), { fixed: only("Hello.") });
flags("empty-message", "an empty string", only(at("")), { fixed: only("Continue.") });
flags("empty-message", "an empty list of results is one finding", answered(at([])), {
  fixed: answered([toolResult({ is_error: true, content: "The call was interrupted before it gave a result." })]),
});
flags("empty-message", "beside a gap", chat([UNKNOWN_SPREAD, user(at(""))]), { level: "warning" });
flags("empty-message", "an assistant turn", chat([assistant(at("")), QUESTION]), {
  level: "warning",
  fixed: chat([QUESTION]),
});
flags("empty-message", "a system message", chat([system(at([]))]), { fixed: chat([]) });

flags("blank-text", "ahead of a call", chat([assistant([text(at("")), toolUse()]), user([toolResult()])]), {
  safety: "safe",
  fixed: answered([toolResult()]),
});
flags("blank-text", "ahead of a result", answered([text(at("")), toolResult()]), { fixed: answered([toolResult()]) });
flags("blank-text", "all that the user says", only(at(" \n")), { fixed: only("Continue.") });
flags("blank-text", "all that the assistant says", chat([assistant([text(at("\n"))]), QUESTION]), {
  fixed: chat([QUESTION]),
});
flags("blank-text", "whitespace after a result", answered([toolResult(), text(at("\n\n"))]), {
  level: "warning",
  fixed: answered([toolResult()]),
});
flags(
  "blank-text",
  "whitespace beside thinking",
  chat([assistant([text(at("\n\n")), thinking(), text("Sunny.")]), QUESTION]),
  { level: "warning", fixed: chat([assistant([thinking(), text("Sunny.")]), QUESTION]) },
);
flags("blank-text", "inside a result", answered([toolResult({ content: [text(at(""))] })]), { level: "warning" });
flags("blank-text", "a system block", request({ system: [text("Be brief."), text(at(" "))] }), {
  fixed: request({ system: [text("Be brief.")] }),
});
flags("blank-text", "a system string", request({ system: at(" ") }), { level: "warning", fixed: request() });
flags("blank-text", "with a cache marker", only([text("Hi"), text(at(""), { cache_control: { type: "ephemeral" } })]), {
  safety: "unsafe",
});

quiet("an empty message beside a full one", chat([user("")]));
quiet("an empty final assistant message", chat([assistant([])], { model: "claude-haiku-4-5" }));
quiet("a space beside a call", chat([assistant([text(" "), toolUse()]), user([toolResult()])]));
quiet("an empty system string", request({ system: "" }));
quiet("an empty system list", request({ system: [] }));
quiet("an empty fragment, yet to be filled", user([]), { only: "program" });
quiet(
  "an assistant message first, and one role twice",
  request({ messages: [assistant("Hello."), QUESTION, QUESTION] }),
);
flags(
  "blank-text",
  "an empty prefill with a cache marker",
  chat([assistant([text(at(""), { cache_control: { type: "ephemeral" } })])], { model: "claude-haiku-4-5" }),
);
