import type { ObjectShape } from "../../catalog/request-shape";
import type { Request } from "../../request/request";
import type { Level } from "../../request/settings";
import { get, getPath, isUnset, numberAt, propertiesOf, stringAt } from "../../values/access";
import { type Draft, keep, rename, replace, set } from "../../values/edit";
import type { Fault, Fix, Rule } from "../rule";
import { quote, quoteList } from "../wording";
import { EMPTY_INPUT_SCHEMA } from "./drafts";
import { capitalise, describeObject, describePlace, isServerProduced, messageBlockShape } from "./place";
import { isResultData } from "./result-data";
import { explainFields } from "./strays";
import { type FieldsMismatch, mismatchesOf, type TagMismatch } from "./walk";

export const DEFAULT_MAX_TOKENS = 4096;

const DEFAULTS = new Map<string, Draft>([
  ["input_schema", EMPTY_INPUT_SCHEMA],
  ["input", {}],
  ["budget_tokens", 1024],
  ["display_width_px", 1024],
  ["display_height_px", 768],
  ["document_title", null],
]);

export const missingField: Rule = {
  id: "missing-field",
  level: "error",
  general: true,
  anyMaker: true,
  summary: "An object lacks a field that the API requires.",
  why: `Every request needs \`model\`, \`max_tokens\` and \`messages\`; every custom tool a \`name\` and an \`input_schema\`;
every block a \`type\`; every call an \`input\`, even when it has no arguments.

Token counting takes no \`max_tokens\`, and Bedrock and Vertex name the model in the URL. When nothing shows how a body
is sent, a field that is missing from its top level is a warning.`,
  apiErrors: ["Field required"],
  source: "https://platform.claude.com/docs/en/api/messages/create",
  example: {
    bad: { model: "claude-opus-5-5", messages: [{ role: "user", content: "Hello" }] },
    good: { model: "claude-opus-5-5", max_tokens: 1024, messages: [{ role: "user", content: "Hello" }] },
    sent: { endpoint: "messages" },
  },
  subject(request, report) {
    for (const mismatch of mismatchesOf(request)) {
      const fault = mismatch.kind === "fields" ? fieldsFault(mismatch, request) : undefined;
      if (fault) report(fault);
      if (mismatch.kind === "tag" && get(mismatch.value, mismatch.tagKey).kind === "absent" && !isResultData(mismatch))
        report(tagFault(mismatch));
    }
  },
};

function fieldsFault(mismatch: FieldsMismatch, request: Request): Fault | undefined {
  const { value, object } = mismatch;
  const missing = explainFields(mismatch).missing.filter((key) => object.name !== "Request" || isNeeded(key, request));
  if (missing.length === 0) return undefined;
  const level = levelOf(mismatch, request);
  const aside = level === "warning" && missing.includes("max_tokens") ? ", unless it is for counting tokens" : "";
  const drafts = missing.map((key) => [key, defaultFor(key, mismatch, request)] as const);
  return {
    at: value,
    level,
    message: `${capitalise(describeObject(object, mismatch))} needs ${quoteList(missing, "and")}${aside}.`,
    fixes: () => {
      const edits = drafts.flatMap(([key, draft]) => (draft === undefined ? [] : [set(value, key, draft)]));
      const keys = drafts.filter(([, draft]) => draft !== undefined).map(([key]) => key);
      return edits.length > 0 ? [{ title: `Add ${quoteList(keys, "and")}`, safety: "unsafe", edits }] : [];
    },
  };
}

function isNeeded(key: string, { subject, target, root }: Request): boolean {
  // A program may complete a body that we do not see it send.
  if ((subject.inProgram && !subject.call) || subject.call?.supplied?.includes(key)) return false;
  if (key === "max_tokens") return target.endpoint !== "count_tokens";
  const isCloudBody = target.platform === "bedrock" || target.platform === "vertex";
  return key !== "model" || (!isCloudBody && isUnset(get(root, "anthropic_version")));
}

function levelOf(mismatch: FieldsMismatch, { target }: Request): Level {
  if (mismatch.object.name === "Request") return target.endpoint && !target.otherMaker ? "error" : "warning";
  // Other makers' thinking blocks and server tool results need not look like Claude's.
  const isTheirs = mismatch.object.name === "ThinkingBlockParam" || isServerProduced(mismatch, mismatch.object);
  return target.otherMaker && isTheirs ? "warning" : "error";
}

function defaultFor(key: string, { value, object }: FieldsMismatch, { toolList }: Request): Draft | undefined {
  const literals = object.fields.get(key)?.shape.literals;
  if (literals?.length === 1) return literals[0];
  if (key === "max_tokens") return DEFAULT_MAX_TOKENS + (numberAt(getPath(value, "thinking"), "budget_tokens") ?? 0);
  if (object.name === "ToolChoiceTool" && toolList.complete && toolList.tools.length === 1)
    return toolList.tools[0]?.name;
  return DEFAULTS.get(key);
}

function tagFault(mismatch: TagMismatch): Fault {
  const { value, shape, tagKey } = mismatch;
  const block = tagKey === "role" ? stringAt(value, "type") : undefined;
  if (block !== undefined && messageBlockShape().tagged.has(block)) return looseBlockFault(mismatch, block);
  const misnamed = propertiesOf(value).find((each) => each.value.kind === "string" && isTagUnder(each, mismatch));
  const [meant, rival] = shape.objects.filter((object) => fits(object, mismatch));
  const tag = tagKey === "type" && (!rival || meant?.name === "ToolChoiceAuto") ? meant?.tags[0] : undefined;
  const tags = shape.tagged.size > 6 ? "" : `: ${quoteList([...shape.tagged.keys()])}`;
  const fixes = (): Fix[] => {
    if (misnamed)
      return [
        { title: `Rename ${quote(misnamed.key)} to "${tagKey}"`, safety: "unsafe", edits: [rename(misnamed, tagKey)] },
      ];
    return tag ? [{ title: `Add "type": "${tag}"`, safety: "unsafe", edits: [set(value, tagKey, tag)] }] : [];
  };
  const advice = tag && !misnamed ? `, here "${tag}"` : tags;
  return { at: value, message: `${capitalise(describePlace(mismatch))} needs a "${tagKey}"${advice}.`, fixes };
}

/** A key such as `kind` or `Role`, which no branch has, with a tag as its value. */
function isTagUnder({ key }: { key: string }, { value, shape }: TagMismatch): boolean {
  return shape.tagged.has(stringAt(value, key) ?? "") && !shape.objects.some(({ fields }) => fields.has(key));
}

function fits({ fields, required }: ObjectShape, { value, tagKey }: TagMismatch): boolean {
  const hasRequired = required.every((key) => key === tagKey || get(value, key).kind !== "absent");
  return hasRequired && value.properties.every(({ key }) => fields.has(key));
}

function looseBlockFault({ value }: TagMismatch, block: string): Fault {
  const role = /tool_use|thinking/.test(block) ? "assistant" : "user";
  const edits = [replace(value, { role, content: [keep(value)] })];
  return {
    at: value,
    message: `A ${quote(block)} block cannot stand among the messages. Put it in a message with the role "${role}".`,
    fixes: () => [{ title: "Wrap the block in a message", safety: "unsafe", edits }],
  };
}
