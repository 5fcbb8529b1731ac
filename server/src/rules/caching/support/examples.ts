import type { JsonObject } from "../../../values/value";
import { chat, DOCS, user } from "../../common/examples";

export const SOURCE = `${DOCS}/build-with-claude/prompt-caching`;

export function marked(words: string, ttl?: "5m" | "1h"): JsonObject {
  return { type: "text", text: words, ...(ttl && { cache_control: { type: "ephemeral", ttl } }) };
}

export function asking(content: JsonObject[], fields?: JsonObject): JsonObject {
  return chat([user(...content)], fields);
}
