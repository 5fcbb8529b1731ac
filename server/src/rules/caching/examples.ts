import type { JsonObject } from "../../values/value";
import { chat, user } from "../messages/examples";

export const SOURCE = "https://platform.claude.com/docs/en/build-with-claude/prompt-caching";

export function text(words: string, ttl?: "5m" | "1h"): JsonObject {
  return { type: "text", text: words, ...(ttl && { cache_control: { type: "ephemeral", ttl } }) };
}

export function asking(content: JsonObject[], fields?: JsonObject): JsonObject {
  return chat([user(...content)], fields);
}
