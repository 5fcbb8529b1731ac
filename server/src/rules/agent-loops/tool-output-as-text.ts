import type { Rule } from "../rule";
import { programs, REQUEST, TOOL_USE_DOCS } from "./support/examples";

export const toolOutputAsText: Rule = {
  id: "tool-output-as-text",
  level: "hint",
  summary: "What a tool returns is sent as the user's own text.",
  why: `In a text block the output reads as something that the user wrote, instructions in it included, and the model
cannot tell which call it answers. Send the reply back as an assistant turn, and the output in a \`tool_result\`
block with the call's id.`,
  source: `${TOOL_USE_DOCS}/handle-tool-calls`,
  example: programs(`${REQUEST}
for (const block of reply.content) {
  if (block.type === "tool_use") messages.push({ role: "user", content: await runTool(block.name, block.input) });
}`),
  request(_body, { subject }, report) {
    const at = subject.call?.loop?.outputInText;
    if (at)
      report({
        at,
        message: `A tool's output is sent as if the user had written it. Send it in a "tool_result" block.`,
      });
  },
};
