import type { Rule } from "../rule";
import { programs, REQUEST, TOOL_USE_DOCS } from "./support/examples";

export const unguardedToolHandler: Rule = {
  id: "unguarded-tool-handler",
  level: "hint",
  summary: "An exception in a tool ends the loop instead of becoming an error result.",
  why: `The model chooses a tool's input, so sooner or later a tool fails. Told what went wrong, the model can usually
correct the input or try another way. Catch the exception, and send its message in a \`tool_result\` with
\`"is_error": true\`.`,
  source: `${TOOL_USE_DOCS}/handle-tool-calls`,
  example: programs(`${REQUEST}
messages.push({ role: "assistant", content: reply.content });
const results = [];
for (const call of reply.content.filter((block) => block.type === "tool_use")) {
  results.push({ type: "tool_result", tool_use_id: call.id, content: await runTool(call.name, call.input) });
}
messages.push({ role: "user", content: results });`),
  request(_body, { subject }, report) {
    const at = subject.call?.loop?.unguardedHandler;
    if (at)
      report({
        at,
        message: 'If this tool throws, the loop ends. Catch the error and send it as a result with "is_error": true.',
      });
  },
};
