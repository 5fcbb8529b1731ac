import { ABSENT, get, itemsOf, propertyOf, stringAt } from "../../values/access";
import type { ObjectValue, Property, Value } from "../../values/value";

const OPENAI_FIELDS = new Set([
  "frequency_penalty",
  "function_call",
  "functions",
  "logit_bias",
  "logprobs",
  "max_completion_tokens",
  "n",
  "parallel_tool_calls",
  "presence_penalty",
  "reasoning_effort",
  "response_format",
  "seed",
  "stop",
  "stream_options",
]);
const CLAUDE_FIELDS = new Set([
  "anthropic_beta",
  "anthropic_version",
  "betas",
  "context_management",
  "mcp_servers",
  "output_config",
  "output_format",
  "stop_sequences",
  "system",
]);
const OPENAI_ROLES = new Set<unknown>(["tool", "function", "developer"]);
const OPENAI_BLOCKS = new Set<unknown>(["image_url", "input_audio", "file"]);

/**
 * Whether a body has traits that only OpenAI's Chat Completions format has, and none that only Claude's has.
 * Gateways pass `thinking` and `cache_control` through in that format, so those two count for neither.
 */
export function isOpenAiFormat(body: ObjectValue): boolean {
  if (body.properties.some(({ key }) => CLAUDE_FIELDS.has(key))) return false;
  if (toolsAndChoice(body).some(isClaudeTool) || itemsOf(get(body, "messages")).some(hasClaudeBlock)) return false;
  return openAiTrait(body) !== undefined;
}

/** The first thing in a body that only OpenAI's format has. */
export function openAiTrait(body: ObjectValue): Property | Value | undefined {
  const messages = itemsOf(get(body, "messages"));
  const [first = ABSENT] = messages;
  // Claude has system messages too, but never as the opening of a body that also lacks its required `max_tokens`.
  const opensWithPrompt = stringAt(first, "role") === "system" && get(body, "max_tokens").kind === "absent";
  return (
    toolsAndChoice(body)
      .map((each) => propertyOf(each, "function"))
      .find(Boolean) ??
    messages.map(messageTrait).find(Boolean) ??
    body.properties.find(({ key }) => OPENAI_FIELDS.has(key)) ??
    (opensWithPrompt ? get(first, "role") : undefined)
  );
}

function toolsAndChoice(body: ObjectValue): Value[] {
  return [...itemsOf(get(body, "tools")), get(body, "tool_choice")];
}

/** Also true of a Claude `tool_choice`: OpenAI's tools and choices have no type but `function`. */
function isClaudeTool(value: Value): boolean {
  const type = stringAt(value, "type");
  return (type !== undefined && type !== "function") || propertyOf(value, "input_schema") !== undefined;
}

function hasClaudeBlock(message: Value): boolean {
  return itemsOf(get(message, "content")).some((block) => {
    const type = stringAt(block, "type");
    return type !== undefined && type !== "text" && !OPENAI_BLOCKS.has(type);
  });
}

function messageTrait(message: Value): Property | Value | undefined {
  if (OPENAI_ROLES.has(stringAt(message, "role"))) return get(message, "role");
  const block = itemsOf(get(message, "content")).find((each) => OPENAI_BLOCKS.has(stringAt(each, "type")));
  return propertyOf(message, "tool_calls") ?? (block && get(block, "type"));
}
