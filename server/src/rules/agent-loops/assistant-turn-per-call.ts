import type { Rule } from "../rule";
import { programs, REQUEST, TOOL_USE_DOCS } from "./support/examples";
import { allowsParallelCalls, disableParallelCalls } from "./support/replies";

export const assistantTurnPerCall: Rule = {
  id: "assistant-turn-per-call",
  level: "warning",
  summary: "The reply is added to the conversation inside the loop over its tool calls.",
  why: `With two calls in one reply, the conversation gets the same assistant turn twice, and each copy is followed by
only one of its two results. The API refuses that.

Add the assistant turn once, before the loop, and send all results in the user turn after it.`,
  apiErrors: [
    "`tool_use` ids were found without `tool_result` blocks immediately after",
    "`tool_use` ids must be unique",
  ],
  source: `${TOOL_USE_DOCS}/handle-tool-calls`,
  anyMaker: true,
  example: programs(`${REQUEST}
for (const block of reply.content) {
  if (block.type !== "tool_use") continue;
  const output = await runTool(block.name, block.input);
  messages.push({ role: "assistant", content: reply.content });
  messages.push({ role: "user", content: [{ type: "tool_result", tool_use_id: block.id, content: output }] });
}`),
  request(body, request, report) {
    const { call } = request.subject;
    if (!call?.loop?.repeatedTurn || !allowsParallelCalls(body)) return;
    report({
      at: call.loop.repeatedTurn,
      message:
        "The whole reply is added for each of its tool calls, so parallel calls give a conversation that the API refuses. Add it once, before the loop, and send all results in one user turn.",
      related: [{ at: call.span, message: "This request allows parallel calls." }],
      fixes: () => disableParallelCalls(body, request),
    });
  },
};
