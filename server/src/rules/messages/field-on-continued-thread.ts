import { get, isSet, propertyOf, stringAt } from "../../values/access";
import { unset } from "../../values/edit";
import { chat, DOCS, QUESTION } from "../common/examples";
import { fixWith } from "../common/fixes";
import type { Rule } from "../rule";

const CONTINUE = { thread: { type: "continue", previous_message_id: "msg_01" } };

export const fieldOnContinuedThread: Rule = {
  id: "field-on-continued-thread",
  level: "error",
  summary: "A request that continues a thread sets `tools` or `system`.",
  why: "The thread keeps the tools and system prompt of the request that created it. Send only the new messages.",
  source: `${DOCS}/build-with-claude/message-threads`,
  example: { bad: chat([QUESTION], { ...CONTINUE, system: "Be brief." }), good: chat([QUESTION], CONTINUE) },
  request(body, _request, report) {
    if (stringAt(get(body, "thread"), "type") !== "continue") return;
    for (const key of ["tools", "system"]) {
      const property = propertyOf(body, key);
      if (!property || !isSet(property.value)) continue;
      report({
        at: property,
        message: `A continued thread takes no "${key}". Set it on the request that creates the thread.`,
        fixes: () => fixWith(`Remove "${key}" and use the thread's own`, "unsafe", [unset(body, key)]),
      });
    }
  },
};
