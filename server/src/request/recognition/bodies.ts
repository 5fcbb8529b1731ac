import { soundsLikeClaude } from "../../catalog/model-ids";
import { objectShapeNamed } from "../../catalog/request-shape";
import { get, itemsOf, propertyOf, stringAt } from "../../values/access";
import type { ObjectValue, Value } from "../../values/value";
import { hasWireBlock, isWireTool } from "./fragments";
import { isOpenAiFormat } from "./openai-format";

/** Keys that mark an application's own record of a chat, or another library's settings. */
const RECORD_KEYS =
  /^(_?id|uuid|title|name|description|version|provider|modelId|modelParameters|testData|evaluators|timestamp|usage|(created|updated)(_at|At)?|\w+(Id|_?[uU]rl))$/;

/** Whether an object in a data file is a request body. Its destination is not known, so its shape must show it. */
export function looksLikeRequest(value: ObjectValue, takesFlags: boolean): boolean {
  const messages = propertyOf(value, "messages")?.value;
  if (!messages) return isTextCompletion(value);
  if (isSchema(messages)) return false;
  const hasLimit = propertyOf(value, "max_tokens") !== undefined;
  const model = stringAt(value, "model");
  const tools = itemsOf(get(value, "tools"));
  const hasWireTools = (): boolean => tools.some((tool) => isWireTool(tool, false));
  const hasWireParts = (): boolean => hasWireTools() || itemsOf(messages).some(hasWireBlock);
  const isForClaude =
    model !== undefined && soundsLikeClaude(model)
      ? !isGatewayChat(model, value) || hasWireParts()
      : propertyOf(value, "anthropic_version") !== undefined ||
        ((hasLimit || propertyOf(value, "model") !== undefined) && hasWireParts()) ||
        (takesFlags && hasWireTools());
  if (!isForClaude || !(hasLimit || isChat(messages))) return false;

  const { fields } = objectShapeNamed("Request");
  const extraFields = value.properties.filter(({ key }) => !fields.has(key));
  if (extraFields.length === 0) return true;
  const recordKeys = extraFields.filter(({ key }) => RECORD_KEYS.test(key)).length;
  if (hasLimit) return recordKeys < 2 && extraFields.length <= value.properties.length / 2;
  return (
    recordKeys === 0 &&
    (isOpenAiFormat(value) || (extraFields.length <= 2 && hasWireParts()) || extraFields.every(isLimit))
  );
}

export function isBatchEntry(value: Value): boolean {
  const params = propertyOf(value, "custom_id") && propertyOf(value, "params")?.value;
  return params?.kind === "object" && (propertyOf(params, "messages") ?? propertyOf(params, "model")) !== undefined;
}

/** A body for the retired Text Completions API. Any other `prompt` beside a model is as likely to be a setting. */
function isTextCompletion(value: ObjectValue): boolean {
  const prompt = stringAt(value, "prompt");
  if (prompt === undefined || !(prompt.startsWith("\n\nHuman:") || propertyOf(value, "max_tokens_to_sample")))
    return false;
  const { fields } = objectShapeNamed("Request");
  return (
    (soundsLikeClaude(stringAt(value, "model") ?? "") || propertyOf(value, "anthropic_version") !== undefined) &&
    value.properties.every((property) => property.key === "prompt" || fields.has(property.key) || isLimit(property))
  );
}

/** A gateway's id with nothing that only the Messages API takes: most gateways speak OpenAI's format. */
function isGatewayChat(model: string, value: ObjectValue): boolean {
  return /^[\w~-]+\//.test(model) && !propertyOf(value, "system") && !isOpenAiFormat(value);
}

/** An API's description lists the same keys as a request, each with a schema. */
function isSchema(messages: Value): boolean {
  return stringAt(messages, "type") === "array" || propertyOf(messages, "$ref") !== undefined;
}

function isChat(messages: Value): boolean {
  const isPlain = (item: Value): boolean =>
    item.kind !== "object" || (item.properties.length <= 3 && !propertyOf(item, "parts"));
  return messages.kind === "array" && messages.items.every(isPlain);
}

/** A slip for `max_tokens`. In camel case it is another library's setting. */
function isLimit({ key }: { key: string }): boolean {
  return /^max[_-]\w*tok/.test(key);
}
