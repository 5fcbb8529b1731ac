import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import type { ObjectNode } from "../../evaluator/syntax";
import { get, itemsOf } from "../../values/access";
import {
  CLAUDE_TEXT,
  choiceAround,
  holderOf,
  isMeantForClaude,
  literalAt,
  offerField,
  offerLiteral,
  usesOf,
} from "../common/literals";
import { entryNamed, keysOf, MESSAGES_TEXT } from "../common/shapes";
import { SDK_ONLY, withoutProperties } from "../common/wire";

const NAMES = {
  tool_choice: /tool_?choice(_?(param|config|dict|arg|obj)\w*)?$/i,
  thinking:
    /^_?((get|build|make|create|resolve|anthropic|claude|extended)_?)*thinking(_?(param|config|option|setting)\w*)?$/i,
};
const SDK_TYPE = /^anthropic\..*\.(?:Beta)?(?:(ToolChoice)|ThinkingConfig)\w*$/;
/** What the SDKs take for themselves. */
const OPTIONS = [...SDK_ONLY, "extra_headers", "extra_query", "extra_body", "timeout"];

/** A `tool_choice` or a `thinking` that a helper or a typed dictionary of the SDK builds. */
export const setting: Sign = {
  text: [
    CLAUDE_TEXT,
    /tool_?choice|thinking(?<![-:/]thinking)(?:_?(?:config|param)|["'\]]*\s*[(=:]\s*\{)|budget_tokens["']?\]?\s*[:=]/i,
  ],
  on: "object",
  kind: "literal",
  matches: (place) => fieldAt(place) !== undefined,
  read: (place, scope) => offerField(scope, fieldAt(place) ?? "", literalAt(place, scope)),
};

/** A body that is lost on its way to the call, as in a function that cleans it up. */
export const body: Sign = {
  text: [CLAUDE_TEXT, /\bmax_\w*tokens/, MESSAGES_TEXT],
  on: "object",
  kind: "literal",
  matches: (place) =>
    // A table that describes each parameter has an object under `model`.
    ["model", "messages"].every((key) => (entryNamed(place.node as ObjectNode, key)?.kind ?? "object") !== "object") &&
    keysOf(place.node as ObjectNode).some((key) => /^max_\w*tokens/.test(key)) &&
    /^(assign|return)$/.test(choiceAround(place).parent?.node.kind ?? "") &&
    !/log|entry|record|trace|key|meta|info/i.test(holderOf(choiceAround(place)) ?? "") &&
    isMeantForClaude(place),
  read(place, scope) {
    const value = literalAt(place, scope);
    if (value.kind !== "object" || scope.run.usage.taken.of(value)) return;
    // A template leaves its messages for other code to add, and what takes the body may fit it to its model.
    const unread = itemsOf(get(value, "messages")).length > 0 ? ["model"] : ["model", "messages"];
    offerLiteral(scope, value, {
      role: "fields",
      value: withoutProperties({ ...value, open: true }, [...OPTIONS, ...unread]),
    });
    for (const { parent } of usesOf(place)) {
      const store = parent?.parent;
      const key = parent && nameOf(parent.node);
      if (key && store?.node.kind === "assign" && store.node.target === parent.node && !OPTIONS.includes(key))
        offerField(scope, key, literalAt(inside(store, store.node.value), scope));
    }
  },
};

function fieldAt(place: Place): string | undefined {
  const { node, parent, scope } = place;
  const type = entryNamed(node as ObjectNode, "type");
  if (type?.kind !== "constant" || /thinking|reasoning|text|object|string/.test(String(type.value))) return undefined;
  if (parent?.node.kind === "call" && parent.node.keywords === node) {
    const [isTyped, isChoice] = SDK_TYPE.exec(dottedNameAt(parent.node.callee, scope) ?? "") ?? [];
    return isTyped && (isChoice ? "tool_choice" : "thinking");
  }
  const holder = holderOf(choiceAround(place)) ?? "";
  return isMeantForClaude(place) ? Object.entries(NAMES).find(([, name]) => name.test(holder))?.[0] : undefined;
}
