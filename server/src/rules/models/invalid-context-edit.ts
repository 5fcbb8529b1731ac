import { contains, get, getPath, isUnset, stringAt } from "../../values/access";
import { move, remove } from "../../values/edit";
import type { Rule } from "../rule";
import { DOCS, requests } from "./examples";
import { thinkingTypeOf } from "./thinking";

const CLEAR_THINKING = "clear_thinking_20251015";

export const invalidContextEdit: Rule = {
  id: "invalid-context-edit",
  level: "error",
  summary: "The context edit that clears thinking is used without thinking, or does not come first.",
  why: `\`${CLEAR_THINKING}\` needs a request in which the model thinks. Among several edits it belongs first; another
order is a warning.`,
  apiErrors: [`\`${CLEAR_THINKING}\` strategy requires \`thinking\` to be enabled or adaptive`],
  source: `${DOCS}/build-with-claude/context-editing`,
  example: requests(
    { thinking: { type: "disabled" } },
    { thinking: { type: "adaptive" } },
    { context_management: { edits: [{ type: CLEAR_THINKING }] } },
  ),
  request(body, { target }, report) {
    const edits = getPath(body, "context_management", "edits");
    if (edits.kind !== "array") return;
    const edit = edits.items.find((item) => stringAt(item, "type") === CLEAR_THINKING);
    if (!edit) return;
    const at = get(edit, "type");
    const isOffByDefault = isUnset(get(body, "thinking")) && target.model?.thinksByDefault === false;
    if (isOffByDefault || thinkingTypeOf(body) === "disabled")
      return report({
        at,
        message: `"${CLEAR_THINKING}" needs thinking, which is off in this request. Remove the edit, or switch thinking on.`,
        fixes: () => [
          { title: "Remove the edit", safety: contains(body, edit) ? "unsafe" : "manual", edits: [remove(edit)] },
        ],
      });
    const [first] = edits.items;
    if (first === edit || first?.kind !== "object") return;
    report({
      at,
      level: "warning",
      message: `"${CLEAR_THINKING}" must come before the other edits. Move it to the front.`,
      fixes: () => [{ title: "Move the edit to the front", safety: "unsafe", edits: [move(edit, edits, first)] }],
    });
  },
};
