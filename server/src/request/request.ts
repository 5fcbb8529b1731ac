import { ABSENT, entryOf, get, getPath, isUncertain, objectAt, spanOf, stringAt, UNKNOWN } from "../values/access";
import type { Files } from "../values/reading";
import type { ObjectValue, Value } from "../values/value";
import { type Conversation, conversationOf } from "./conversation";
import { type Schema, schemasOf } from "./schema/schema";
import type { Settings } from "./settings";
import type { Subject } from "./subject";
import { type Target, targetOf } from "./target";
import { type Tool, type ToolList, toolListOf, toolOf } from "./tools";

/**
 * One subject in one branch, taken apart for rules and features. A fragment is a request of which little is known:
 * it has no body, its tool list is incomplete and both ends of its conversation are open.
 */
export interface Request {
  subject: Subject;
  /** The subject's value in this branch. */
  root: Value;
  body: ObjectValue | undefined;
  target: Target;
  /** The `tools` field. */
  toolList: ToolList;
  /** The listed tools, then those that `tool_addition` blocks define. */
  tools: Tool[];
  schemas: Schema[];
  conversation: Conversation;
}

export function requestOf(subject: Subject, root: Value, settings: Settings, files: Files): Request {
  const body = subject.role === "request" && root.kind === "object" ? root : undefined;
  const continues = !body || subject.call?.continues === true || mayContinueThread(body);
  const toolList = toolListOf(partOf(subject, root, "tools", "tool"), continues);
  const conversation = conversationOf(partOf(subject, root, "messages", "message"), { start: continues, end: !body });
  const tools = [...toolList.tools, ...inlineTools(conversation)];
  const target = targetOf(subject, body ?? UNKNOWN, settings, files);
  return { subject, root, body, target, toolList, tools, schemas: schemasOf(tools, body ?? ABSENT), conversation };
}

function partOf({ role }: Subject, root: Value, list: "tools" | "messages", item: "tool" | "message"): Value {
  if (role === "request") return get(root, list);
  if (role === item) return { kind: "array", items: [root], ...spanOf(root), derived: true };
  return role === list ? root : UNKNOWN;
}

/** An unknown spread is not taken to hide a thread: that would switch off most checks for a rare feature. */
function mayContinueThread(body: ObjectValue): boolean {
  if (!entryOf(body, "thread")) return false;
  return isUncertain(getPath(body, "thread", "type")) || stringAt(get(body, "thread"), "type") === "continue";
}

function inlineTools({ messages }: Conversation): Tool[] {
  return messages
    .filter((message) => message.role === "system")
    .flatMap((message) => message.blocks)
    .flatMap((block) =>
      block.type === "tool_addition" ? (objectAt(get(block.value, "tool"), "definition") ?? []) : [],
    )
    .map(toolOf);
}
