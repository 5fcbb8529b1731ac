import { answered, chat, IMAGE, QUESTION, search, searchResult, system } from "../../support/conversations";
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
  UNKNOWN_SPREAD,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const OPUS = { model: "claude-opus-5-5" };
const marked = (content) => ({ role: at("system"), content });
const DOCUMENT = { type: "document", source: { type: "url", url: "https://example.com/a.pdf" } };
const withDocument = (type) => chat([assistant([{ ...DOCUMENT, type }]), QUESTION]);

flags(
  "block-in-wrong-role",
  "a result beside its call",
  chat([assistant([toolUse(), toolResult({ type: at("tool_result") }), text("Rain.")]), QUESTION]),
  {
    fixed: chat([assistant([toolUse()]), user([toolResult()]), assistant([text("Rain.")]), QUESTION]),
  },
);
flags(
  "block-in-wrong-role",
  "a result sent as the assistant",
  chat([assistant([toolUse()]), assistant([toolResult({ type: at("tool_result") })])]),
  { fixed: answered([toolResult()]) },
);
flags(
  "block-in-wrong-role",
  "a call sent as the user",
  chat([user([text("I will look."), toolUse({ type: at("tool_use") })]), user([toolResult()])]),
  {
    fixed: chat([assistant([text("I will look."), toolUse()]), user([toolResult()])]),
  },
);
flags(
  "block-in-wrong-role",
  "a result sent as the system",
  chat([assistant([toolUse()]), system([toolResult({ type: at("tool_result") })])], OPUS),
  { fixed: answered([toolResult()], OPUS) },
);
flags(
  "block-in-wrong-role",
  "an image from the assistant",
  chat([assistant([text("A map:"), { ...IMAGE, type: at("image") }]), QUESTION]),
);
flags("block-in-wrong-role", "a document under the new version", withDocument(at("document")), {
  sent: { version: "2026-10-21" },
});
flags("block-in-wrong-role", "a document under an unknown version", withDocument(at("document")), {
  level: "warning",
  only: "data",
});
quiet(
  "a message that clears itself, with settings that set nothing",
  chat([system("Be brief.", { clear_at: "next_user_message", output_config: {} })], OPUS),
);
quiet("a document under the old version", withDocument("document"), { sent: { version: "2023-06-01" } });

flags("misplaced-system-message", "first", request({ messages: [marked("Be brief."), QUESTION] }), {
  safety: "safe",
  fixed: request({ system: "Be brief." }),
});
flags(
  "misplaced-system-message",
  "first, beside a system prompt",
  request({ system: "Be kind.", messages: [marked("Be brief."), QUESTION] }),
  {
    fixed: request({ system: [text("Be kind."), text("Be brief.")] }),
  },
);
flags(
  "misplaced-system-message",
  "first, with unknown content",
  request({ messages: [marked(UNKNOWN_VALUE), UNKNOWN_SPREAD] }),
);
flags("misplaced-system-message", "an older model", chat([marked("Be brief.")], { model: "claude-sonnet-4-6" }), {
  fixed: request({ model: "claude-sonnet-4-6", system: "Be brief." }),
});
flags(
  "misplaced-system-message",
  "between a call and its result",
  chat([assistant([toolUse()]), marked("Be brief."), user([toolResult()])], OPUS),
  {
    fixed: chat([assistant([toolUse()]), user([toolResult()]), system("Be brief.")], OPUS),
  },
);
flags("misplaced-system-message", "after the assistant", chat([assistant("Rain."), marked("Say more.")], OPUS), {
  fixed: chat([assistant("Rain."), user("Say more.")], OPUS),
});
flags(
  "misplaced-clear-at",
  "with settings",
  chat([system("Be brief.", { [atKey("clear_at")]: "next_user_message", output_config: { effort: "low" } })], OPUS),
);

quiet(
  "system messages in the middle and at the end",
  chat([system("Be brief."), assistant("Rain."), QUESTION, system("Be kind."), system("Use metres.")], OPUS),
);
quiet(
  "settings alone, at any place",
  request({ ...OPUS, messages: [system(undefined, { output_config: { effort: "low" } }), QUESTION] }),
);
quiet("after a server tool's result", chat([assistant([search(), searchResult()]), system("Be brief.")], OPUS));
quiet("a system message after a gap", request({ ...OPUS, messages: [UNKNOWN_SPREAD, system("Be brief.")] }));

const THREAD = { ...OPUS, thread: { type: "continue", previous_message_id: "msg_1" } };
flags("field-on-continued-thread", "tools", request({ ...THREAD, [atKey("tools")]: [tool()] }), {
  fixed: request(THREAD),
});
