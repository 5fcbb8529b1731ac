import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import type { Run } from "../../evaluator/run";
import { inside, isTarget, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { ObjectNode } from "../../evaluator/syntax";
import { messageAround } from "../common/fragments";
import { literalAt, offerLiteral, speaksToClaude, usesOf } from "../common/literals";
import { CLIENT, imports, projectHas } from "../common/project";
import { entryNamed, keysOf } from "../common/shapes";
import { withProperty } from "../common/wire";
import { isContent, rolesAround } from "./containers";

const KEYS = {
  tool_use: ["type", "id", "name", "input"],
  tool_result: ["type", "tool_use_id", "content"],
};
const OPTIONAL = /^(is_error|cache_control|caller)$/;

/** An untyped call or result that has the API's keys, or all but one of them. */
export const block: Sign = {
  text: /\btype["'`]?\s*:\s*["'`]tool_(?:use|result)|\btool_use_id["']?\s*:/,
  on: "object",
  kind: "literal",
  matches: (place) => departureOf(place) !== undefined && isContent(place),
  read(place, scope) {
    const { module } = place.scope.unit;
    const { type, stray, isExtra } = departureOf(place) ?? {};
    const isForApi = speaksToClaude(module);
    if (!isForApi && (place.node as ObjectNode).entries.some(({ kind }) => kind === "spread")) return;
    if (stray && ((isExtra && !isForApi) || isOwnFormat(`${type}`, stray, place, scope.run))) return;
    const written = literalAt(place, scope);
    const output = objectOutputOf(place);
    const value = output ? withProperty(written, "content", literalAt(output, scope), written) : written;
    const [first, ...others] = rolesAround(place);
    const role =
      first?.node.kind === "constant" && others.every(({ node }) => nameOf(node) === nameOf(first.node))
        ? first
        : undefined;
    // A request is sure to check only a block that stands in its message.
    const message = messageAround(value, isForApi && role ? literalAt(role, scope) : undefined);
    offerLiteral(scope, role && !stray && place.parent?.node.kind === "list" ? value : undefined, message);
  },
};

/** The object that was last assigned to the variable which a result has as its content. */
function objectOutputOf(place: Place): Place | undefined {
  const content = entryNamed(place.node as ObjectNode, "content");
  if (content?.kind !== "name") return undefined;
  const last = valuesOf(inside(place, content)).findLast(({ node }) => "end" in node && node.end <= content.start);
  return last?.node.kind === "object" && last.scope.unit === place.scope.unit ? last : undefined;
}

/** Undefined for an object that is too far from both blocks. An extra key stands in for none of theirs. */
function departureOf(place: Place): { type: string; stray?: string; isExtra: boolean } | undefined {
  const node = place.node as ObjectNode;
  const tag = entryNamed(node, "type");
  if (tag?.kind !== "constant") return undefined;
  const keys = keysOf(node);
  const type = tag.value === "tool_use" ? "tool_use" : "tool_result";
  const [stray, another] = keys.filter((key) => !KEYS[type].includes(key) && !OPTIONAL.test(key));
  const stored = another
    ? []
    : usesOf(place).flatMap(({ parent }) => (parent && isTarget(parent) && nameOf(parent.node)) || []);
  const missing = KEYS[type].filter((key) => !keys.includes(key) && !stored.includes(key));
  const isMistyped = tag.value !== type;
  if (another || missing.length > 1 || (isMistyped && (stray || missing.length > 0))) return undefined;
  return { type, stray, isExtra: missing.length === 0 && !/^(is_?)?error$/i.test(stray ?? "") };
}

/** A format of the project's own, or of MCP, has the key in more than one place, if only in its type. */
function isOwnFormat(type: string, key: string, { node, scope }: Place, run: Run): boolean {
  const { module } = scope.unit;
  if (!/^\w+$/.test(key) || !projectHas(run, CLIENT)) return true;
  if (key === "toolUseId" && !CLIENT.isIn(module) && imports(module, /modelcontextprotocol/)) return true;
  const isAlike = (other: ObjectNode): boolean => {
    const tag = entryNamed(other, "type");
    const isTagged = tag !== undefined && nameOf(tag) === type;
    return isTagged && other !== node && entryNamed(other, key) !== undefined;
  };
  return projectHas(run, {
    text: new RegExp(`\\btype["']?\\s*:\\s*(?:Literal\\[)?["']${type}["'][^{}()]{0,200}?[\\s,;"']${key}["'?]?\\s*:`),
    isIn: ({ places, program }) =>
      places.some((each) => each.node.kind === "object" && isAlike(each.node)) ||
      (program.recordTypes?.() ?? []).some(isAlike),
    anywhere: true,
  });
}
