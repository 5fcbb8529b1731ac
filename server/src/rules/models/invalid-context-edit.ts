import type { Request } from "../../request/request";
import { refusalLevel } from "../../request/target";
import { contains, get, getPath, isUnset, stringAt } from "../../values/access";
import { move, remove, replace } from "../../values/edit";
import type { ArrayValue, ObjectValue, Value } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { switchModel } from "../common/model-fixes";
import { thinkingTypeOf } from "../common/settings";
import type { Fault, Fix, Rule } from "../rule";

const CLEAR_THINKING = "clear_thinking_20251015";
const COMPACT = "compact_20260112";
const MIN_COMPACT_TRIGGER = 50_000;

export const invalidContextEdit: Rule = {
  id: "invalid-context-edit",
  level: "error",
  summary: "An edit in `context_management` cannot apply to this request.",
  why: `\`${CLEAR_THINKING}\` needs a request in which the model thinks. Among several edits it must be first. \`${COMPACT}\` needs a model from 4.6 on, and a trigger of at least 50,000 tokens.`,
  apiErrors: [
    `\`${CLEAR_THINKING}\` strategy requires \`thinking\` to be enabled or adaptive`,
    `'claude-haiku-4-5-20251001' does not support the '${COMPACT}' context management strategy.`,
    "trigger.value must be at least 50000",
  ],
  source: `${DOCS}/build-with-claude/context-editing`,
  example: requests(
    { thinking: { type: "disabled" } },
    { thinking: { type: "adaptive" } },
    { context_management: { edits: [{ type: CLEAR_THINKING }] } },
  ),
  request(body, request, report) {
    const edits = getPath(body, "context_management", "edits");
    if (edits.kind !== "array") return;
    for (const edit of edits.items) {
      const type = stringAt(edit, "type");
      const fault =
        type === CLEAR_THINKING
          ? clearingFault(edit, edits, body, request)
          : type === COMPACT && compactFault(edit, body, request);
      if (fault) report(fault);
    }
  },
};

function clearingFault(edit: Value, edits: ArrayValue, body: ObjectValue, { target }: Request): Fault | undefined {
  const at = get(edit, "type");
  const isOffByDefault = isUnset(get(body, "thinking")) && target.model?.thinksByDefault === false;
  if (isOffByDefault || thinkingTypeOf(body) === "disabled")
    return {
      at,
      message: `"${CLEAR_THINKING}" needs thinking, which is off in this request. Remove the edit, or switch thinking on.`,
      fixes: () => [removeEdit(edit, body)],
    };
  const [first] = edits.items;
  if (first === edit || first?.kind !== "object") return undefined;
  if (stringAt(first, "type") === CLEAR_THINKING)
    return {
      at,
      message: `"${CLEAR_THINKING}" must come first, and another one is there already. Keep one of them.`,
      fixes: () => [removeEdit(edit, body)],
    };
  return {
    at,
    message: `"${CLEAR_THINKING}" must come before the other edits. Move it to the front.`,
    fixes: () => [{ title: "Move the edit to the front", safety: "unsafe", edits: [move(edit, edits, first)] }],
  };
}

function compactFault(edit: Value, body: ObjectValue, request: Request): Fault | undefined {
  const { target } = request;
  if (target.model?.compaction === false)
    return {
      at: get(edit, "type"),
      level: refusalLevel(target, "compaction"),
      message: `${target.modelId} cannot compact its context. Remove the edit, or use a model that can.`,
      fixes: () => [removeEdit(edit, body), ...switchModel(request, (model) => model.compaction === true)],
    };
  const at = getPath(edit, "trigger", "value");
  if (at.kind !== "number" || at.value >= MIN_COMPACT_TRIGGER) return undefined;
  const title = `Raise the trigger to ${MIN_COMPACT_TRIGGER}`;
  return {
    at,
    message: `Compaction cannot start at ${at.value} tokens. Use at least ${MIN_COMPACT_TRIGGER}.`,
    fixes: () => [{ title, safety: "unsafe", edits: [replace(at, MIN_COMPACT_TRIGGER)] }],
  };
}

function removeEdit(edit: Value, body: ObjectValue): Fix {
  return { title: "Remove the edit", safety: contains(body, edit) ? "unsafe" : "manual", edits: [remove(edit)] };
}
