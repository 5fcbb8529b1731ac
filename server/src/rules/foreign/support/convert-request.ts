import { objectShapeNamed } from "../../../catalog/request-shape";
import type { Message } from "../../../request/conversation";
import type { Request } from "../../../request/request";
import { get, propertiesOf } from "../../../values/access";
import { type DraftObject, type Edit, keep, remove, replace, unset } from "../../../values/edit";
import type { ObjectValue, Property } from "../../../values/value";
import { firstField, holdsProse, mergeEdits } from "../../common/drafts";
import { isDraftObject } from "../../common/fixes";
import { DEFAULT_MAX_TOKENS } from "../../common/settings";
import { conversionEdits } from "./conversion";
import { convertBlock, convertContent } from "./convert-block";
import { convertMessage } from "./convert-message";
import { convertParameter, convertToolChoice, PARAMETERS } from "./convert-parameter";
import { convertTool } from "./convert-tool";
import { foreignField } from "./spellings";

/** Rewrites a Chat Completions body. What has no counterpart and cannot be dropped stays, for other rules to point at. */
export function convertRequest(body: ObjectValue, { toolList, conversation }: Request): Edit[] {
  const { messages } = conversation;
  const promptCount = messages.findIndex((message) => !isPrompt(message));
  const prompts = messages.slice(0, Math.max(promptCount, 0));
  const choice = convertToolChoice(get(body, "tool_choice"));
  const fields: DraftObject = { system: systemOf(prompts), tool_choice: choice };
  const edits = prompts.map(({ value }) => remove(value));
  for (const property of propertiesOf(body)) {
    const converted = convertField(property, body);
    if (!converted) continue;
    edits.push(unset(body, property.key));
    for (const [key, draft] of Object.entries(converted)) {
      const earlier = fields[key];
      fields[key] = isDraftObject(earlier) && isDraftObject(draft) ? { ...earlier, ...draft } : draft;
    }
  }
  if (get(body, "max_tokens").kind === "absent") fields.max_tokens ??= DEFAULT_MAX_TOKENS;
  return [
    ...edits,
    ...mergeEdits(body, choice ? { ...fields, tool_choice: undefined } : fields),
    ...(choice ? [replace(get(body, "tool_choice"), fields.tool_choice ?? choice)] : []),
    ...toolList.tools.flatMap(({ value }) => convertTool(value, toolList.value)?.edits() ?? []),
    ...messages.slice(prompts.length).flatMap(messageEdits),
  ];
}

function isPrompt({ role, content }: Message): boolean {
  return (role === "system" || role === "developer") && convertContent(content) !== undefined;
}

function systemOf(prompts: Message[]): DraftObject["system"] {
  const [first, second] = prompts;
  if (!first) return undefined;
  return second ? prompts.flatMap(({ content }) => convertContent(content) ?? []) : keep(first.content);
}

function convertField(property: Property, body: ObjectValue): DraftObject | undefined {
  const { key, value } = property;
  const { fields } = objectShapeNamed("Request");
  if (PARAMETERS.has(key)) return convertParameter(property, body);
  const foreign = fields.has(key) ? undefined : foreignField(key);
  const to = foreign?.to.find((each) => fields.has(each) && !firstField(body, each));
  if (to) return { [to]: keep(value) };
  return foreign && !holdsProse(value) ? {} : undefined;
}

function messageEdits(message: Message): Edit[] {
  const conversion = convertMessage(message);
  if (conversion) return conversionEdits(message.value, conversion);
  return message.blocks.flatMap(({ value }) =>
    value.kind === "object" ? conversionEdits(value, convertBlock(value)) : [],
  );
}
