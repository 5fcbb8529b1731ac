import type { Block, Conversation, Message } from "../../request/conversation";
import { itemsOf } from "../../values/access";
import { type Draft, type Edit, insert, keep, move, remove, replace, set } from "../../values/edit";
import { toJson } from "../../values/json";
import type { Value } from "../../values/value";
import type { Fix } from "../rule";
import { fixWith, textBlock } from "./fixes";

/** What a repair writes where the API needs a user's words and there are none. */
export const FILLER = "Continue.";

/** A block as an item of a list, also when it is spelt as string content. */
export function blockDraft({ value }: Block): Draft {
  return value.kind === "object" ? keep(value) : textBlock(keep(value));
}

/** Removes a message's own blocks. A message that would be left empty goes with them. */
export function removeBlocks(blocks: Block[]): Edit[] {
  const counts = new Map<Message, number>();
  for (const { message } of blocks) counts.set(message, (counts.get(message) ?? 0) + 1);
  const emptied = new Set([...counts.keys()].filter((message) => counts.get(message) === message.blocks.length));
  const others = blocks.filter((block) => !emptied.has(block.message));
  return [...emptied, ...others].map(({ value }) => remove(value));
}

export function insertMessagesAfter(message: Message, drafts: Draft[], { value }: Conversation): Edit[] | undefined {
  return insertAfter(value, message.value, drafts);
}

/** Undefined when the list is not written out. */
export function insertAfter(list: Value, item: Value, drafts: Draft[]): Edit[] | undefined {
  return list.kind === "array" ? [insert(list, drafts, itemAfter(list, item))] : undefined;
}

export function itemAfter(list: Value, item: Value): Value | undefined {
  const items = itemsOf(list);
  return items[items.indexOf(item) + 1];
}

/** Adds blocks ahead of a block. String content becomes a list to take them. */
export function insertBefore(block: Block, drafts: Draft[]): Edit {
  const { content, value } = block.message;
  if (content.kind === "array") return insert(content, drafts, block.value);
  return set(value, "content", [...drafts, blockDraft(block)]);
}

/** Moves blocks, from any message, ahead of another block. */
export function moveAhead(blocks: Block[], anchor: Block): Edit[] {
  const { content } = anchor.message;
  if (content.kind === "array" && blocks.every(({ message }) => message === anchor.message))
    return blocks.map(({ value }) => move(value, content, anchor.value));
  return [insertBefore(anchor, blocks.map(blockDraft)), ...removeBlocks(blocks)];
}

/** One of the two can go without loss. */
export function haveSameData(one: Block, other: Block): boolean {
  const data = toJson(one.value);
  return data !== undefined && JSON.stringify(data) === JSON.stringify(toJson(other.value));
}

/** A note takes the place of an image or document, so that no message or result is left empty. */
export function replaceWithNote({ value, type }: Block, safety: Fix["safety"]): Fix[] {
  return fixWith(`Replace the ${type} with a note`, safety, [replace(value, textBlock(`[${type} left out]`))]);
}
