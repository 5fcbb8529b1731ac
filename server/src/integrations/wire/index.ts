import { objectShapeNamed } from "../../catalog/request-shape";
import type { SyntaxNode } from "../../evaluator/children";
import type { Integration, Sign } from "../../evaluator/integration";
import type { Place } from "../../evaluator/slice/places";
import type { CallNode, ObjectNode } from "../../evaluator/syntax";
import { fieldOf } from "../../evaluator/terms/terms";
import { noteFragment } from "../common/fragments";
import {
  entryNamed,
  isKeywords,
  isOutOfSight,
  isRequestLike,
  keysOf,
  objectArgumentsOf,
  REQUEST_LIKE_TEXT,
} from "../common/shapes";

const WIRE_BLOCKS = new Set<unknown>(["tool_use", "tool_result"]);
const MAX_OWN_KEYS = 3;

const tool: Sign = {
  text: /input_schema/,
  on: "object",
  kind: "definition",
  matches(place) {
    const object = place.node as ObjectNode;
    const mayHaveName = entryNamed(object, "name") || object.entries.some(({ kind }) => kind === "spread");
    if (!entryNamed(object, "input_schema") || !mayHaveName || isLost(place)) return false;
    // Agents and workflows have a name and a schema too. A literal's few keys of its own may yet be deleted.
    const ownKeys = keysOf(object).filter((key) => !objectShapeNamed("Tool").fields.has(key));
    return ownKeys.length <= (isKeywords(place) ? 0 : MAX_OWN_KEYS);
  },
  define(term, _node, scope) {
    if (fieldOf(term, "name")) noteFragment(scope, term, undefined);
  },
};

const message: Sign = {
  text: [/\btype["'`]?\s*[:=]\s*["'`]tool_(?:use|result)/, /\brole\b/],
  on: "object",
  kind: "definition",
  matches(place) {
    const object = place.node as ObjectNode;
    const content = object.entries.length === 2 && entryNamed(object, "role") && entryNamed(object, "content");
    return Boolean(content && content.kind === "list" && content.items.some(isWireBlock) && !isLost(place));
  },
  define: (term, _node, scope) => noteFragment(scope, term, undefined),
};

const wrapper: Sign = {
  text: REQUEST_LIKE_TEXT,
  on: "call",
  kind: "wrapper",
  matches: (place) => !isOutOfSight(place.node as CallNode) && objectArgumentsOf(place).some(isRequestLike),
};

/** Values that have the API's own shape, whatever library sends them. */
export const wire: Integration = { signs: [tool, message, wrapper] };

function isWireBlock(node: SyntaxNode): boolean {
  const type = node.kind === "object" ? entryNamed(node, "type") : undefined;
  return type?.kind === "constant" && WIRE_BLOCKS.has(type.value);
}

/** It is part of a literal that goes straight to code which we cannot see. */
function isLost({ parent }: Place): boolean {
  const node = parent?.node;
  if (node?.kind === "call") return isOutOfSight(node);
  return (
    parent !== undefined &&
    (node?.kind === "object" || node?.kind === "entry" || node?.kind === "list") &&
    isLost(parent)
  );
}
