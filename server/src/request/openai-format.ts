import { get, itemsOf, propertyOf, stringAt } from "../values/access";
import type { ObjectValue, Value } from "../values/value";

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
  const tools = itemsOf(get(body, "tools"));
  const messages = itemsOf(get(body, "messages"));
  const choice = get(body, "tool_choice");
  if (tools.some(isClaudeTool) || isClaudeTool(choice) || messages.some(hasClaudeBlock)) return false;
  return (
    body.properties.some(({ key }) => OPENAI_FIELDS.has(key)) ||
    [...tools, choice].some((each) => propertyOf(each, "function")) ||
    messages.some(isOpenAiMessage)
  );
}

/** Also true of a Claude `tool_choice`: OpenAI's tools and choices have no type but `function`. */
function isClaudeTool(value: Value): boolean {
  const type = stringAt(value, "type");
  return (type !== undefined && type !== "function") || propertyOf(value, "input_schema") !== undefined;
}

function hasClaudeBlock(message: Value): boolean {
  return blockTypes(message).some((type) => type !== undefined && type !== "text" && !OPENAI_BLOCKS.has(type));
}

function isOpenAiMessage(message: Value): boolean {
  return (
    OPENAI_ROLES.has(stringAt(message, "role")) ||
    propertyOf(message, "tool_calls") !== undefined ||
    blockTypes(message).some((type) => OPENAI_BLOCKS.has(type))
  );
}

function blockTypes(message: Value): (string | undefined)[] {
  return itemsOf(get(message, "content")).map((block) => stringAt(block, "type"));
}
