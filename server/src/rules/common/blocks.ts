import { type Block, type Message, type Turn, textOf } from "../../request/conversation";
import { isServerResult } from "../../request/pairing";
import { get } from "../../values/access";
import type { Value } from "../../values/value";

export type Speaker = "user" | "assistant" | "system";

/** The one role whose messages may hold each type of block. */
const ROLES = new Map<string | undefined, Speaker>([
  ["tool_result", "user"],
  ["image", "user"],
  ["document", "user"],
  ["search_result", "user"],
  ["tool_use", "assistant"],
  ["server_tool_use", "assistant"],
  ["mcp_tool_use", "assistant"],
  ["thinking", "assistant"],
  ["redacted_thinking", "assistant"],
  ["tool_addition", "system"],
  ["tool_removal", "system"],
]);

const ANY_ROLE = new Set<string | undefined>([
  "text",
  "container_upload",
  "compaction",
  "fallback",
  "mcp_tool_listing",
]);

export function roleOfBlock(block: Block): Speaker | undefined {
  if (block.type === "text") return undefined;
  return ROLES.get(block.type) ?? (isServerResult(block) ? "assistant" : undefined);
}

export function isSpeaker(role: string | undefined): role is Speaker {
  return role === "user" || role === "assistant" || role === "system";
}

/** It could be, or be meant as, any block: the text does not show its type, or the type is not one that we know. */
export function isOpaque(block: Block): boolean {
  return !ANY_ROLE.has(block.type) && roleOfBlock(block) === undefined;
}

/** It may hold anything, and may merge with its neighbours: a gap, or messages with a role that the API lacks. */
export function isOpaqueTurn(turn: Turn | undefined): boolean {
  return turn !== undefined && !isSpeaker(turn.role);
}

export function isThinking({ type }: Block): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

/** A text that is known to hold nothing but whitespace, or nothing at all. */
export function isBlank(text: Value): boolean {
  return text.kind === "string" && !/\S/.test(text.value);
}

export function isBlankText(block: Block): boolean {
  return isBlank(textOf(block));
}

export function isEmptyMessage({ content, blocks }: Message): boolean {
  return blocks.length === 0 || (content.kind === "string" && content.value === "" && blocks.length === 1);
}

/** Where to underline a block as a whole: its type, or the string that stands for it. */
export function headOf({ value }: Block): Value {
  return value.kind === "object" ? get(value, "type") : value;
}
