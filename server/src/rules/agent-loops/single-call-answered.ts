import type { Rule } from "../rule";
import { programs, REQUEST, TOOL_USE_DOCS } from "./support/examples";
import { allowsParallelCalls, disableParallelCalls } from "./support/replies";

export const singleCallAnswered: Rule = {
  id: "single-call-answered",
  level: "warning",
  summary: "The code sends the whole reply back, but answers only one of its tool calls.",
  why: `A reply can hold several calls, and each needs a result in the next user turn. Code that picks one call with
\`find\` or an index works until the model first calls two tools at once; then the next request is refused.

Answer every call, or set \`disable_parallel_tool_use\` in \`tool_choice\`.`,
  apiErrors: ["`tool_use` ids were found without `tool_result` blocks immediately after"],
  source: `${TOOL_USE_DOCS}/handle-tool-calls`,
  anyMaker: true,
  example: programs(`${REQUEST}
const call = reply.content.find((block) => block.type === "tool_use");
messages.push({ role: "assistant", content: reply.content });
messages.push({
  role: "user",
  content: [{ type: "tool_result", tool_use_id: call.id, content: await runTool(call.name, call.input) }],
});`),
  request(body, request, report) {
    const { call } = request.subject;
    if (!call?.loop?.onlyAnswered || !allowsParallelCalls(body)) return;
    report({
      at: call.loop.onlyAnswered,
      message: `Only this call gets a result, but the reply may hold several, and the API refuses a turn that leaves one unanswered. Answer every "tool_use" block, or disable parallel tool use.`,
      related: [{ at: call.span, message: "This request allows parallel calls." }],
      fixes: () => disableParallelCalls(body, request),
    });
  },
};
