import { entryOf, get } from "../../values/access";
import type { Rule } from "../rule";
import { programs, TOOL_USE_DOCS } from "./support/examples";

export const toolOutputInSystem: Rule = {
  id: "tool-output-in-system",
  level: "warning",
  summary: "What a tool returns is put into the system prompt.",
  why: `The model follows the system prompt as the developer's own word. A web page, mail or file that a tool fetched
can hold instructions, and there they carry that authority. A system prompt that changes each turn also defeats the
prompt cache.

Send the output in a \`tool_result\` block, which the model treats as data.`,
  source: `${TOOL_USE_DOCS}/handle-tool-calls`,
  example: programs(`let system = "You answer questions about the user's mail.";
for (let turn = 0; turn < 5; turn++) {
  const reply = await client.messages.create({ model: "claude-sonnet-5-5", max_tokens: 4096, system, tools, messages });
  for (const block of reply.content) {
    if (block.type === "tool_use") system += await runTool(block.name, block.input);
  }
}`),
  request(body, { subject }, report) {
    const output = subject.call?.loop?.outputInSystem;
    if (!output) return;
    report({
      at: entryOf(body, "system") ?? get(body, "system"),
      message: `A tool's output is part of "system", where any instructions in it count as yours. Send it in a "tool_result" block instead.`,
      related: [{ at: output, message: "The tool runs here." }],
    });
  },
};
