import type { Example } from "../../rule";

export const TOOL_USE_DOCS = "https://platform.claude.com/docs/en/agents-and-tools/tool-use";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();
`;

export const REQUEST =
  'const reply = await client.messages.create({ model: "claude-sonnet-5-5", max_tokens: 4096, tools, messages });';

const ANSWER_ALL = `messages.push({ role: "assistant", content: reply.content });
const results = [];
for (const call of reply.content.filter((block) => block.type === "tool_use")) {
  try {
    results.push({ type: "tool_result", tool_use_id: call.id, content: await runTool(call.name, call.input) });
  } catch (error) {
    results.push({ type: "tool_result", tool_use_id: call.id, content: String(error), is_error: true });
  }
}
messages.push({ role: "user", content: results });`;

export function programs(bad: string, good = `${REQUEST}\n${ANSWER_ALL}`): Example {
  return { language: "typescript", bad: `${HEAD}${bad}\n`, good: `${HEAD}${good}\n` };
}
