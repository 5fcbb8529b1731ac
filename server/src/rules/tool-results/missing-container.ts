import { get, isUnset } from "../../values/access";
import { assistant, CALL, chat, DOCS, QUESTION, RESULT, user } from "../common/examples";
import type { Rule } from "../rule";
import { isProgrammatic } from "./support/answers";

const CALL_FROM_CODE = { ...CALL, caller: { type: "code_execution_20260120", tool_id: "srvtoolu_01" } };
const MESSAGES = [QUESTION, assistant(CALL_FROM_CODE), user(RESULT)];

export const missingContainer: Rule = {
  id: "missing-container",
  level: "error",
  summary: "A request answers a call from code execution, but names no container.",
  why: "The code that made the call waits in a container. Send back the `container.id` of the response.",
  source: `${DOCS}/agents-and-tools/tool-use/programmatic-tool-calling`,
  example: { bad: chat(MESSAGES), good: chat(MESSAGES, { container: "container_01" }) },
  request(body, { conversation }, report) {
    const call = conversation.turns
      .at(-1)
      ?.blocks.find(({ type, call }) => type === "tool_result" && isProgrammatic(call))?.call;
    if (!call || !isUnset(get(body, "container")) || get(body, "max_tokens").kind === "absent") return;
    if (!isUnset(get(body, "thread"))) return;
    report({
      at: get(call.value, "caller"),
      message: 'Code execution waits for the result of this call. Set "container" to the id that the response gave.',
    });
  },
};
