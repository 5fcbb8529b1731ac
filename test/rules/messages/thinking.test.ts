import { chat, QUESTION, thinking } from "../../support/conversations";
import {
  assistant,
  at,
  flags,
  quiet,
  request,
  text,
  toolResult,
  toolUse,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const MANUAL = { model: "claude-haiku-4-5", thinking: { type: "enabled", budget_tokens: 1024 } };
const loop = (blocks, fields = {}) => chat([assistant(blocks), user([toolResult()])], fields);
const marked = thinking({ type: at("thinking") });
const FALLBACK = { type: "fallback", from: { model: "claude-opus-5-5" }, to: { model: "claude-opus-4-8" } };

flags("unsigned-thinking", "no signature", loop([{ ...marked, signature: undefined }, toolUse()]), {
  fixed: loop([toolUse()]),
});
flags(
  "unsigned-thinking",
  "an empty signature, alone in its message",
  chat([assistant([thinking({ signature: at("") })]), QUESTION]),
  { fixed: chat([QUESTION]) },
);
for (const signature of ['{"id":"rs_1","type":"reasoning"}', "gAAAAABo3x", "skip_thought_signature_validator"])
  flags("unsigned-thinking", `signed with ${signature}`, loop([thinking({ signature: at(signature) }), toolUse()]), {
    level: "warning",
    fixed: loop([toolUse()]),
  });
flags("unsigned-thinking", "redacted without data", loop([{ type: at("redacted_thinking") }, toolUse()]));
flags("misplaced-thinking", "a turn that was cut off", chat([assistant([marked]), QUESTION]), {
  fixed: chat([QUESTION]),
});
flags("misplaced-thinking", "behind text", loop([text("I will look."), marked, toolUse()], MANUAL), {
  fixed: loop([thinking(), text("I will look."), toolUse()], MANUAL),
});
flags(
  "dropped-thinking",
  "only the call was echoed",
  chat([{ role: at("assistant"), content: [toolUse()] }, user([toolResult()])], MANUAL),
);
flags("block-before-fallback", "thinking", chat([assistant([marked, FALLBACK, text("Rain.")]), QUESTION]), {
  fixed: chat([assistant([FALLBACK, text("Rain.")]), QUESTION]),
});

quiet("empty thinking with a signature, and thinking off", loop([thinking({ thinking: "" }), toolUse()]));
quiet("adaptive thinking behind text", loop([text("I will look."), thinking(), toolUse()]));
quiet("thinking in a message of its own", chat([assistant([thinking()]), assistant("Rain."), QUESTION]));
quiet("an unknown signature", loop([thinking({ signature: UNKNOWN_VALUE }), toolUse()]));
quiet(
  "a later step without thinking",
  chat(
    [
      assistant([thinking(), toolUse()]),
      user([toolResult()]),
      assistant([toolUse({ id: "b" })]),
      user([toolResult({ tool_use_id: "b" })]),
    ],
    MANUAL,
  ),
  { without: ["dropped-thinking"] },
);

const summary = (fields = {}) => ({ type: "compaction", content: "They talk of rain.", signature: "EpQB", ...fields });
flags("invalid-compaction", "empty", chat([assistant([summary({ content: at("") }), text("Rain.")]), QUESTION]), {
  fixed: chat([assistant([text("Rain.")]), QUESTION]),
});
flags(
  "invalid-compaction",
  "signed and not first",
  chat([assistant([summary({ type: at("compaction") })]), QUESTION]),
  {
    fixes: { Remove: request({ messages: [assistant([summary()]), QUESTION] }) },
  },
);
quiet(
  "an unsigned compaction in the middle",
  chat([assistant([summary({ signature: undefined }), text("Rain.")]), QUESTION]),
);
