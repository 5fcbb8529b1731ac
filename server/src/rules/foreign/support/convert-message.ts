import type { Message } from "../../../request/conversation";
import { isClientCall } from "../../../request/pairing";
import { get, isGap, isSet, propertyOf, stringAt } from "../../../values/access";
import type { Property, Value } from "../../../values/value";
import { firstField } from "../../common/drafts";
import type { Conversion } from "./conversion";
import { convertBlock, convertCall, convertContent, convertResult } from "./convert-block";
import { GEMINI, OPENAI } from "./spellings";

export interface MessageConversion extends Conversion {
  /** The part that gives it away. */
  at: Value | Property;
  what: string;
}

const RESULT_ROLES = new Set<unknown>(["tool", "function", "tool_result"]);

/** Undefined for a message that is not recognisably another API's. */
export function convertMessage(message: Message): MessageConversion | undefined {
  const { value, role } = message;
  if (RESULT_ROLES.has(role)) return resultMessage(message, get(value, "role"), `The role "${role}"`);
  const id = role === "user" ? propertyOf(value, "tool_call_id") : undefined;
  if (id && isSet(id.value)) return resultMessage(message, id, '"tool_call_id" on a message');
  if (role === undefined) return responsesItem(message);
  const calls = propertyOf(value, "tool_calls") ?? propertyOf(value, "function_call");
  const listed = calls?.value.kind === "array" ? calls.value.items : calls?.value.kind === "object" && [calls.value];
  if (calls && listed && listed.length > 0) return callMessage(message, calls, listed);
  const parts = message.content.kind === "absent" ? propertyOf(value, "parts") : undefined;
  if (!parts) return undefined;
  const content = convertContent(parts.value);
  const draft = content && { role: role === "model" ? "assistant" : role, content };
  return { at: parts, what: '"parts"', origin: GEMINI, instead: 'blocks under "content"', draft };
}

function resultMessage(
  { value, content, blocks, turn }: Message,
  at: Value | Property,
  what: string,
): MessageConversion {
  const holdsResults = blocks.some(({ type }) => type === "tool_result" || type === "tool-result");
  const calls = turn.previous?.blocks.filter(isClientCall) ?? [];
  const converted = holdsResults
    ? undefined
    : convertResult(value, calls.length === 1 ? calls[0]?.id : undefined).draft;
  const results = holdsResults ? convertContent(content) : converted && [converted];
  return {
    at,
    what,
    origin: OPENAI,
    instead: 'a "user" message with a "tool_result" block',
    draft: results ? { role: "user", content: results } : undefined,
  };
}

function callMessage({ content }: Message, calls: Property, listed: Value[]): MessageConversion {
  const uses = listed.map((item) => (isGap(item) ? undefined : convertCall(item).draft));
  const lead = convertContent(content);
  const isWhole = lead && uses.every((use) => use !== undefined);
  const draft = isWhole ? { role: "assistant", content: [...lead, ...uses] } : undefined;
  return { at: calls, what: `"${calls.key}"`, origin: OPENAI, instead: '"tool_use" blocks under "content"', draft };
}

/** The Responses API lists calls and their output among the messages. */
function responsesItem({ value }: Message): MessageConversion | undefined {
  const type = stringAt(value, "type");
  if ((type !== "function_call" && type !== "function_call_output") || firstField(value, "role")) return undefined;
  const block = convertBlock(value);
  const role = type === "function_call" ? "assistant" : "user";
  return {
    at: get(value, "type"),
    what: `A "${type}" item`,
    origin: OPENAI,
    instead: `a message with ${block?.instead}`,
    draft: block?.draft ? { role, content: [block.draft] } : undefined,
  };
}
