import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { CallNode } from "../../evaluator/syntax";

const MODEL_ID = /^(anthropic[:/])?claude-[a-z]*-?\d/;
const MODEL_NAME = /model_?(name|id)?$/i;
const MAX_DEPTH = 3;

/** `ask(text, "claude-…")` or `new Provider("claude-…").complete(…)`: the project's own code, whose request stands in another file. */
export const providerCall: Sign = {
  text: /claude-(?<=(?:\(\s*|,\s+|model\w*\s*[:=]\s*)["'](?:anthropic[:/])?claude-)[a-z]*-?\d(?![\w.@:-]*["']:)/,
  on: "call",
  kind: "wrapper",
  matches(place) {
    const { callee } = place.node as CallNode;
    if (callee.kind === "member" && isMadeWithModel(inside(place, callee.object), MAX_DEPTH)) return true;
    return (callee.kind === "name" || dottedNameAt(callee, place.scope) !== undefined) && isMadeWithModel(place, 1);
  },
  relays: ({ args, keywords }) =>
    [...args, ...(keywords ? [keywords] : [])]
      .flatMap((arg): SyntaxNode[] | SyntaxNode =>
        arg.kind === "object" ? arg.entries.map(({ value }) => value) : arg,
      )
      .some((node) => node.kind !== "constant" && MODEL_NAME.test(nameOf(node) ?? "")),
};

function isMadeWithModel(place: Place, depth: number): boolean {
  return valuesOf(place).some((value) => {
    const { node } = value;
    if (node.kind === "constant") return depth < MAX_DEPTH && MODEL_ID.test(String(node.value));
    const entries =
      node.kind === "call" ? node.keywords?.entries : node.kind === "object" && depth < MAX_DEPTH ? node.entries : [];
    const parts = [...(node.kind === "call" ? node.args : []), ...(entries ?? []).map((entry) => entry.value)];
    return depth > 0 && parts.some((part) => isMadeWithModel(inside(value, part), depth - 1));
  });
}
