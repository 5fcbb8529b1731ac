import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import type { Place } from "../../evaluator/slice/places";
import type { ObjectNode } from "../../evaluator/syntax";
import { messageAround } from "../common/fragments";
import {
  CLAUDE_TEXT,
  holdersAround,
  isMeantForClaude,
  literalAt,
  mayBeForOthers,
  offerLiteral,
} from "../common/literals";
import { CLIENT, projectHas, type Trait } from "../common/project";
import { entryNamed, keysOf, namesKey, stringsIn } from "../common/shapes";
import { isContent, rolesAround } from "./containers";

const RESULT_ROLE = /^(tool|function|tool_?[rR]esult)$/;
/** The file reads messages with such a role, and so converts them. */
const READS_ROLE: Trait = {
  text: /\brole\b["'\])]*\s*(?:[=!]==?|in)\s*[([{]?[^\n]{0,40}?["'](?:tool|function|tool_?[rR]esult)["']|\bcase ["'](?:tool|function|tool_?[rR]esult)["']/,
  isIn: (module) => stringsIn(module).some((place) => RESULT_ROLE.test(String(place.node.value)) && isCompared(place)),
};

/** Results that go back under another provider's role, which no code is seen to turn into the API's. */
export const resultMessage: Sign = {
  text: [/tool_use_id/, /\brole["']?\s*:\s*["'](?:tool|function|tool_result)["'](?: as const)?,\s*["']?content/],
  on: "object",
  kind: "literal",
  matches({ node }) {
    const role = entryNamed(node as ObjectNode, "role");
    return (
      role?.kind === "constant" &&
      /^(tool|function|tool_result)$/.test(String(role.value)) &&
      keysOf(node as ObjectNode).join() === "role,content"
    );
  },
  read(place, scope) {
    const { run } = scope;
    const { module } = place.scope.unit;
    const isUnconverted = (): boolean =>
      !mayBeForOthers(module) && projectHas(run, CLIENT) && !projectHas(run, READS_ROLE);
    // The converter itself reads that role too.
    if (!namesKey(module, "tool_use_id") || !(isMeantForClaude(place) || isUnconverted())) return;
    const value = literalAt(place, scope);
    offerLiteral(scope, value, { role: "message", value });
  },
};

/** A text, an image or a document that code for Claude puts into a message. */
export const mediaBlock: Sign = {
  text: [CLAUDE_TEXT, /\btype["']?\s*:\s*["'](?:image|document|text["'](?: as const)?,\s*(?!["']?text\b))/i],
  on: "object",
  kind: "literal",
  matches(place) {
    const node = place.node as ObjectNode;
    const type = entryNamed(node, "type");
    if (type?.kind !== "constant" || !/^(text|image|image_url|document)$/.test(nameOf(type) ?? "")) return false;
    if (entryNamed(node, "text") || (node.entries.length !== 2 && !entryNamed(node, "source"))) return false;
    const source = entryNamed(node, "source");
    // A text in place of the data is for a log.
    if (source?.kind === "object" && entryNamed(source, "data")?.kind === "constant") return false;
    return isContent(place) && (source?.kind === "object" || isOnTheWayIn(place)) && isMeantForClaude(place);
  },
  read: (place, scope) => offerLiteral(scope, undefined, messageAround(literalAt(place, scope), "user")),
};

/** A role or the subject of a `switch` is tested against it, or against a list or a set that holds it. */
function isCompared({ parent }: Place): boolean {
  if (!parent) return false;
  const test = parent.node;
  if (test.kind !== "binary") return /^(list|operation|other)$/.test(test.kind) && isCompared(parent);
  const subject = test.left.kind === "call" ? test.left.args[0] : test.left;
  return subject !== undefined && /^role$|^\*/.test(nameOf(subject) ?? "");
}

/** A provider's file also makes such objects of a reply, for the rest of the program. */
function isOnTheWayIn(place: Place): boolean {
  const names = holdersAround(place);
  if (names.some((name) => /response|reply|stream|chunk|event|parse|^_?from|output/i.test(name))) return false;
  return (
    rolesAround(place).length > 0 ||
    names.some((name) => /(to|convert|format|build|prepare)\w*(message|content|block|anthropic|claude)/i.test(name))
  );
}
