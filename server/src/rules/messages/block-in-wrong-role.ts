import { CURRENT_API_VERSION } from "../../catalog/versions";
import type { Block, Message } from "../../request/conversation";
import { isClientCall, isServerResult } from "../../request/pairing";
import type { Request } from "../../request/request";
import type { Level } from "../../request/settings";
import { keep, remove, set } from "../../values/edit";
import { headOf, isSpeaker, roleOfBlock } from "../common/blocks";
import { answered, assistant, CALL, chat, DOCS, QUESTION, RESULT } from "../common/examples";
import { fixWith } from "../common/fixes";
import { insertMessagesAfter } from "../common/message-edits";
import { levelSinceNewVersion } from "../common/settings";
import type { Fix, Rule } from "../rule";

export const blockInWrongRole: Rule = {
  id: "block-in-wrong-role",
  level: "error",
  summary: "A block stands in a message whose role cannot hold it.",
  why:
    "Calls and thinking belong to the assistant. Tool results, images, documents and search results belong to the " +
    "user. Tool changes belong to system messages, which hold nothing else but text.\n\nA document in an assistant " +
    "message is refused only from API version 2026-10-21 on, so it is a warning when the version is not known. So is " +
    "a server tool's result in a user message.",
  apiErrors: [
    "`tool_result` blocks can only be in `user` messages",
    "`tool_use` blocks can only be in `assistant` messages",
    "'image' blocks are not permitted within assistant turns",
    "role 'system' supports text, tool_addition, and tool_removal blocks only",
  ],
  source: `${DOCS}/agents-and-tools/tool-use/handle-tool-calls`,
  example: { bad: chat([QUESTION, assistant(CALL, RESULT)]), good: answered([RESULT]) },
  anyMaker: true,
  message(message, request, report) {
    if (!isSpeaker(message.role) || !message.blocks.some(isMisplaced)) return;
    const misplaced = message.blocks.filter((block) => isMisplaced(block) && levelOf(block, request));
    const block = misplaced.find((each) => levelOf(each, request) === "error") ?? misplaced[0];
    if (!block) return;
    const since = isVersioned(block) ? `From API version ${CURRENT_API_VERSION} on, ` : "";
    report({
      at: headOf(block),
      message: `${since}"${block.type}" blocks belong in ${roleOfBlock(block)} messages, not in ${message.role} messages.`,
      level: levelOf(block, request),
      covers: misplaced.map(headOf),
      fixes: () => regroup(message, request),
    });
  },
};

function isMisplaced(block: Block): boolean {
  return (roleOfBlock(block) ?? block.message.role) !== block.message.role;
}

function isVersioned({ type, message }: Block): boolean {
  return type === "document" && message.role === "assistant";
}

function levelOf(block: Block, { target }: Request): Level | undefined {
  if (target.otherMaker && block.type !== "tool_use" && block.type !== "tool_result") return undefined;
  if (isVersioned(block)) return levelSinceNewVersion(target);
  return isServerResult(block) && block.message.role === "user" ? "warning" : "error";
}

/** Cuts the message wherever its blocks call for another role. */
function regroup(message: Message, { conversation }: Request): Fix[] {
  if (message.blocks.some((block) => block.value.kind !== "object")) return [];
  const textRole = roleOfText(message);
  const runs: { role: string; blocks: Block[] }[] = [];
  for (const block of message.blocks) {
    const role = roleOfBlock(block) ?? textRole;
    if (runs.at(-1)?.role === role) runs.at(-1)?.blocks.push(block);
    else runs.push({ role, blocks: [block] });
  }
  const [first, ...rest] = runs;
  if (!first) return [];
  const rename = first.role === message.role ? [] : [set(message.value, "role", first.role)];
  if (rest.length === 0) return fixWith(`Change the role to "${first.role}"`, "unsafe", rename);
  const drafts = rest.map(({ role, blocks }) => ({ role, content: blocks.map(({ value }) => keep(value)) }));
  const insertion = insertMessagesAfter(message, drafts, conversation);
  const removals = rest.flatMap(({ blocks }) => blocks.map(({ value }) => remove(value)));
  return fixWith("Split the message by role", "unsafe", insertion && [...rename, ...removals, ...insertion]);
}

/** Text keeps its speaker, unless it only accompanies calls: then the whole message is mislabelled. */
function roleOfText({ role, blocks }: Message): string {
  const hasCall = blocks.some(isClientCall);
  return hasCall && !blocks.some((block) => roleOfBlock(block) === role) ? "assistant" : (role ?? "user");
}
