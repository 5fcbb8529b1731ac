import { get } from "../../values/access";
import { answered, assistant, CALL, chat, QUESTION, RESULT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { setField } from "../common/result-edits";
import type { Rule } from "../rule";

const LONGEST_NAME = 200;

export const invalidCallName: Rule = {
  id: "invalid-call-name",
  level: "error",
  summary: "The `name` of a call in the history is empty or longer than 200 characters.",
  why:
    "A call may name a tool that is no longer declared, but it needs a name. A very long one usually means that the " +
    "arguments ended up in it.",
  apiErrors: ["String should have at least 1 character", "String should have at most 200 characters"],
  example: { bad: chat([QUESTION, assistant({ ...CALL, name: "" }), user(RESULT)]), good: answered([RESULT]) },
  blocks: {
    tool_use(call, _request, report) {
      const name = get(call.value, "name");
      if (name.kind !== "string" || (name.value !== "" && name.value.length <= LONGEST_NAME)) return;
      const { length } = [...name.value];
      if (length > 0 && length <= LONGEST_NAME) return;
      const shorter = /^[\w-]{1,128}/.exec(name.value)?.[0] ?? "unknown_tool";
      report({
        at: name,
        message: `A call's name takes 1 to ${LONGEST_NAME} characters, and this one has ${length}. Use the tool's name.`,
        fixes: () => fixWith(`Change the name to "${shorter}"`, "unsafe", setField(call, "name", shorter)),
      });
    },
  },
};
