import type { JsonObject } from "../../values/value";

export const SOURCE = "https://platform.claude.com/docs/en/build-with-claude/prompt-caching";

export function text(words: string, ttl?: "5m" | "1h"): JsonObject {
  return { type: "text", text: words, ...(ttl && { cache_control: { type: "ephemeral", ttl } }) };
}

export function asking(content: JsonObject[], fields?: JsonObject): JsonObject {
  return { model: "claude-opus-5-5", max_tokens: 1024, ...fields, messages: [{ role: "user", content }] };
}
