import type { Block } from "../../request/conversation";
import { perRequest } from "../../request/per-request";
import type { Request } from "../../request/request";
import { flagAt, get } from "../../values/access";

/** The documents and search results, inside tool results too. */
export const citableBlocks: (request: Request) => Block[] = perRequest(({ conversation }) => {
  const sources: Block[] = [];
  for (const { blocks } of conversation.turns)
    for (const block of blocks) {
      if (isSource(block)) sources.push(block);
      for (const child of block.children) if (isSource(child)) sources.push(child);
    }
  return sources;
});

export function isCited({ value }: Block): boolean | undefined {
  return flagAt(get(value, "citations"), "enabled");
}

function isSource({ type }: Block): boolean {
  return type === "document" || type === "search_result";
}
