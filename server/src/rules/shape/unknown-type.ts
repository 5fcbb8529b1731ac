import { capitalise } from "../../common/text";
import type { Request } from "../../request/request";
import { get, propertyOf } from "../../values/access";
import { keep, replace, set } from "../../values/edit";
import type { Value } from "../../values/value";
import { asText } from "../common/drafts";
import { chat, DOCS, QUESTION } from "../common/examples";
import { changeTo, removeField, textBlock } from "../common/fixes";
import type { Fault, Fix, Rule } from "../rule";
import { quote, quoteList } from "../wording";
import { allTags, isNewerThan, meantLiteral } from "./support/literals";
import { partnersAt } from "./support/partners";
import { describePlace, foreignLevel, isInResult, isServerProduced, isToolShape } from "./support/place";
import { mismatchesOf, type TagMismatch } from "./support/walk";

const MOST_TAGS_LISTED = 6;
const STREAM_EVENT = /_delta$|^(content_block|message)(_start|_stop)?$/;

export const unknownType: Rule = {
  id: "unknown-type",
  level: "error",
  general: true,
  anyMaker: true,
  summary: "A block, tool or setting has a `type`, or a message a `role`, that the API does not take there.",
  why: `The \`type\` or \`role\` decides which other fields an object has, and each place takes only some. A tool result,
for example, holds only \`text\`, \`image\`, \`document\`, \`search_result\`, \`tool_reference\` and \`browser_state\` blocks.

A type that resembles nothing known, or a later date of a known tool, may be newer than Toolcheck's data and is a warning.`,
  apiErrors: ["found using 'type' does not match any of the expected tags", "Unexpected role"],
  source: `${DOCS}/api/messages/create`,
  example: {
    bad: chat([QUESTION], { tools: [{ type: "web_search", name: "web_search" }] }),
    good: chat([QUESTION], { tools: [{ type: "web_search_20260318", name: "web_search" }] }),
  },
  subject(request, report) {
    for (const mismatch of mismatchesOf(request)) {
      if (mismatch.kind !== "tag") continue;
      const tag = get(mismatch.value, mismatch.tagKey);
      if (tag.kind !== "absent") report(faultOf(tag, mismatch, request));
    }
  },
};

function faultOf(tag: Value, mismatch: TagMismatch, request: Request): Fault {
  const { value, shape, tagKey } = mismatch;
  const tags = [...shape.tagged.keys()];
  const place = describePlace(mismatch);
  if (tag.kind !== "string")
    return { at: tag, message: `The "${tagKey}" of ${place} must be a string.`, fixes: () => liftFixes(tag, mismatch) };
  const choices = tags.length > MOST_TAGS_LISTED ? "" : ` Use ${quoteList(tags)}.`;
  const named = `the ${tagKey} ${quote(tag.value)}`;
  const isCustomTool = isToolShape(shape) && ["input_schema", "properties"].some((key) => propertyOf(value, key));
  const meant = isCustomTool ? undefined : meantLiteral(tag.value, tags);
  const isKnown =
    meant || isCustomTool || tagKey === "role" || allTags().has(tag.value) || STREAM_EVENT.test(tag.value);
  if (!isKnown || isNewerThan(tag.value, tags) || (!meant && isServerProduced(mismatch))) {
    const message = `${capitalise(named)} is not known for ${place}. Unless it is newer than Toolcheck's data, the API refuses it.`;
    return { at: tag, level: "warning", message: message + choices, fixes: () => textFixes(mismatch, "manual") };
  }
  const fault = { at: tag, level: foreignLevel(request) };
  const problem = `${capitalise(place)} cannot have ${named}.`;
  if (isCustomTool) {
    const fix: Fix = removeField(value, "type", "unsafe");
    return { ...fault, message: `${problem} A tool with a schema of its own needs no type.`, fixes: () => [fix] };
  }
  if (!meant) return { ...fault, message: problem + choices, fixes: () => textFixes(mismatch, "unsafe") };
  return {
    ...fault,
    message: `${problem} Use "${meant}".`,
    covers: tagKey === "role" || meant.includes("tool_") ? partnersAt(mismatch, request) : [],
    fixes: () => [changeTo(tag, meant, "unsafe")],
  };
}

/** The whole object was put where only its tag belongs, as in `{ type: { type: "auto" } }`. */
function liftFixes(tag: Value, { value, tagKey }: TagMismatch): Fix[] {
  if (tag.kind !== "object" || tag.open || get(tag, tagKey).kind !== "string") return [];
  const edits = tag.properties.map((property) => set(value, property.key, keep(property.value)));
  return [{ title: `Take the fields out of "${tagKey}"`, safety: "unsafe", edits }];
}

function textFixes(mismatch: TagMismatch, safety: Fix["safety"]): Fix[] {
  const text = isInResult(mismatch) ? asText(mismatch.value) : undefined;
  if (text === undefined) return [];
  return [{ title: "Send the block as JSON text", safety, edits: [replace(mismatch.value, textBlock(text))] }];
}
