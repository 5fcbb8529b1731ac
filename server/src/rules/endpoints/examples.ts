/** A program that makes one SDK call, with some fields besides the model and the messages. */
export function sdkCall(method: string, ...fields: string[]): string {
  return `import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();
const reply = client.${method}({
  model: "claude-opus-5",
  ${fields.join(",\n  ")},
  messages: [{ role: "user", content: "Hello" }],
});
`;
}
