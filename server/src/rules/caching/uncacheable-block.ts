import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, itemsOf, stringAt } from "../../values/access";
import { remove } from "../../values/edit";
import type { Value } from "../../values/value";
import type { Report, Rule } from "../rule";
import { asking, SOURCE, text } from "./examples";
import { copyMarker, dropMarker, isThinking, type Marker, markerOn } from "./markers";

export const uncacheableBlock: Rule = {
  id: "uncacheable-block",
  level: "error",
  summary: "A cache marker is on a thinking block, on empty text, or in a system message that clears itself.",
  why: `Code that marks "the last block" meets these sooner or later. Thinking blocks are cached along with what follows
them but take no marker, and neither does a text block without text. Mark a neighbouring block.

A system message with \`clear_at: "next_user_message"\` drops out of the prompt, so it cannot end a cached prefix.`,
  apiErrors: [
    "cache_control cannot be set for empty text blocks",
    "thinking.cache_control: Extra inputs are not permitted",
  ],
  source: SOURCE,
  example: { bad: asking([text("Hello"), text("", "5m")]), good: asking([text("Hello", "5m")]) },
  request(body, _request, report) {
    const system = get(body, "system");
    for (const block of itemsOf(system)) checkText(block, system, report);
  },
  message({ role, value, blocks }, _request, report) {
    if (role !== "system" || stringAt(value, "clear_at") !== "next_user_message") return;
    for (const marker of blocks.flatMap((block) => markerOn(block.value) ?? []))
      report({
        at: marker.property,
        message: "A system message that clears itself cannot be cached. Mark the turn before it.",
        fixes: () => [{ title: "Delete the marker", safety: "unsafe", edits: [dropMarker(marker)] }],
      });
  },
  blocks: {
    text: ({ value, message, parent }, _request, report) => parent ?? checkText(value, message.content, report),
    thinking: checkThinking,
    redacted_thinking: checkThinking,
  },
};

function checkText(block: Value, list: Value, report: Report): void {
  const marker = stringAt(block, "text") === "" ? markerOn(block) : undefined;
  if (!marker) return;
  const [heir] = heirsOf(marker, list);
  report({
    at: marker.property,
    message: "An empty text block cannot be cached. Delete it, and mark a block that has content.",
    covers: heir ? [block] : [],
    fixes: () => [
      heir
        ? {
            title: "Delete the block and mark its neighbour",
            safety: "unsafe",
            edits: [...copyMarker(marker, heir), remove(block)],
          }
        : { title: "Delete the marker", safety: "unsafe", edits: [dropMarker(marker)] },
    ],
  });
}

function checkThinking({ value, type, message }: Block, _request: Request, report: Report): void {
  const marker = markerOn(value);
  if (!marker) return;
  report({
    at: marker.property,
    message: `A "${type}" block takes no "cache_control". Mark the text or the call that follows it.`,
    fixes: () => {
      const copy = copyMarker(marker, heirsOf(marker, message.content).at(-1));
      const title = copy.length > 0 ? "Move the marker to the last block" : "Delete the marker";
      return [{ title, safety: "unsafe", edits: [...copy, dropMarker(marker)] }];
    },
  });
}

/** The neighbours that could take the marker: the nearest one before it, then those after it. */
function heirsOf({ holder }: Marker, list: Value): Value[] {
  const items = itemsOf(list);
  const index = items.indexOf(holder);
  return [...items.slice(0, index).filter(isCacheable).slice(-1), ...items.slice(index + 1).filter(isCacheable)];
}

function isCacheable(block: Value): boolean {
  const type = stringAt(block, "type");
  return type !== undefined && !isThinking(type) && stringAt(block, "text") !== "";
}
