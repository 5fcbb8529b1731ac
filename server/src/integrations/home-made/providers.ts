import type { Sign } from "../../evaluator/integration";
import { inside, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { CallNode } from "../../evaluator/syntax";

const MODEL_ID = /^claude-[a-z]*-?\d/;

/** `new Provider("claude-…").complete(…)`: the project's own client, whose request stands in another file. */
export const providerCall: Sign = {
  text: /claude-(?<=(?:\(\s*|,\s+|\bmodel\w*\s*[:=]\s*)["']claude-)[a-z]*-?\d(?![\w.@:-]*["']:)/,
  on: "call",
  kind: "wrapper",
  matches(place) {
    const { callee } = place.node as CallNode;
    return callee.kind === "member" && isMadeWithModel(inside(place, callee.object), 3);
  },
};

function isMadeWithModel(place: Place, depth: number): boolean {
  return valuesOf(place).some((value) => {
    const { node } = value;
    if (node.kind === "constant") return depth < 3 && MODEL_ID.test(String(node.value));
    const entries =
      node.kind === "call" ? node.keywords?.entries : node.kind === "object" && depth < 3 ? node.entries : [];
    const parts = [...(node.kind === "call" ? node.args : []), ...(entries ?? []).map((entry) => entry.value)];
    return depth > 0 && parts.some((part) => isMadeWithModel(inside(value, part), depth - 1));
  });
}
