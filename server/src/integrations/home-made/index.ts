import type { SyntaxNode } from "../../evaluator/children";
import type { Integration, Sign } from "../../evaluator/integration";
import { evaluate } from "../../evaluator/interpreter/expressions";
import type { Invocation } from "../../evaluator/invocation";
import { type Scope, spanIn } from "../../evaluator/scope";
import type { Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import {
  type CallNode,
  type ClassNode,
  CONSTRUCTOR,
  type Expression,
  type ListNode,
  type ObjectNode,
} from "../../evaluator/syntax";
import { type Entry, entryAt, opaque, type Term } from "../../evaluator/terms/terms";
import { supplied } from "../common/building";
import { entryNamed, keysOf } from "../common/shapes";
import { rootPlaceOf } from "../common/terms";
import { has, isFixed, membersOf, namesItself } from "../common/tool-classes";
import { writtenPartsOf } from "../common/tool-parts";
import { partOf } from "../common/tool-vocabulary";
import { choice } from "./choices";
import { noteListed } from "./lists";
import { misspelt } from "./misspelt";
import { modelClass } from "./model-classes";
import { providerCall } from "./providers";
import {
  DECORATOR_TEXT,
  DEFINITION_TEXT,
  isInsideSchema,
  isToolDecorator,
  isToolLike,
  isWireTool,
  labelOf,
  partIn,
  registrationsBeside,
  SCHEMA_TEXT,
  schemaIndexIn,
  spellsSchema,
  TOOL_TEXT,
} from "./spellings";
import { noteDefinition } from "./tools";

const LISTING_TEXT =
  /(?:[tT]ool|TOOL)(?:\([^()]*\))?(?:,|\);?)\s*(?:[\w.]*register\w*\()?(?:new )?\w+(?:Tool|_tool|_TOOL)\b/;
const LIST_TEXT = new RegExp(`${DEFINITION_TEXT.source}|${LISTING_TEXT.source}`);
const SENTENCE = /\s\S+\s+\S+\s|\s.*\.$/;

/** What is read of a schema's own class, and of each entry in a list of parameters. */
const OF_PARAMETER = ["properties", "name", "type", "description"];
const OF_LISTED = ["name", "get_name", "getName", "tool_name", "toolName", "function"];

const object: Sign = {
  text: [TOOL_TEXT, DEFINITION_TEXT],
  on: "object",
  kind: "outline",
  members: ({ node }) => [...keysOf(node as ObjectNode).filter(partOf), ...OF_PARAMETER],
  matches(place) {
    const node = place.node as ObjectNode;
    const keys = keysOf(node);
    if (!has(keys, "schema") || isWireTool(place, keys) || isInsideSchema(place)) return false;
    if (place.parent?.node.kind === "class") return false;
    const [name, schema] = (["name", "schema"] as const).map((part) => partIn(place, part));
    const isSpelt = schema !== undefined && valuesOf(schema).some((each) => spellsSchema(each.node));
    if (!isSpelt && !has(keys, "description")) return false;
    if (name) return isSpelt || isFixed(name);
    return has(keys, "description") && !entryNamed(node, "type") && labelOf(place) !== undefined;
  },
  define(holder, node, scope) {
    const place = placeOf(scope, node);
    const label = labelOf(place);
    if (holder.kind !== "object") return;
    const given = label && { name: entryOf(nameAt(scope, label, place)) };
    noteDefinition({ scope, place, span: holder, holder, given });
  },
};

const toolClass: Sign = {
  text: [TOOL_TEXT, DEFINITION_TEXT],
  on: "class",
  kind: "outline",
  members: (place) => [...membersOf(place).filter(partOf), ...OF_PARAMETER, CONSTRUCTOR],
  matches(place) {
    const keys = membersOf(place);
    const isDescribed = has(keys, "description") && (place.node as ClassNode).base !== undefined;
    return has(keys, "name") && (has(keys, "schema") || isDescribed) && namesItself(place);
  },
  define(holder, node, scope) {
    if (holder.kind === "object") noteDefinition({ scope, place: placeOf(scope, node), span: holder, holder });
  },
};

/** `register("read", "Reads a file.", schema, handler)` */
const positional: Sign = {
  text: [TOOL_TEXT, new RegExp(`${SCHEMA_TEXT.source}|${DECORATOR_TEXT.source}`)],
  on: "call",
  kind: "outline",
  matches: (place) => schemaIndexIn(place) > 0,
  meet(call) {
    const { scope, span, args } = call;
    const place = placeOf(scope, call.node as CallNode);
    const index = schemaIndexIn(place);
    const [name, ...others] = args.slice(0, index).map(({ term }) => term);
    const description = others.findLast((term) => term.kind === "string" && term.value.includes(" "));
    const schema = args[index]?.term;
    if (!name || !description || !schema) return;
    const given = {
      name: entryOf(name),
      description: entryOf(description),
      schema: { ...entryOf(schema), key: "input_schema" },
    };
    noteDefinition({ scope, place, span, given, callee: calleeOf(call) });
  },
};

/** `@tool("read")` over a function, whose name and signature supply what the arguments leave out. */
const decorator: Sign = {
  text: DECORATOR_TEXT,
  on: "call",
  kind: "outline",
  matches: (place) => isToolDecorator(place) && schemaIndexIn(place) < 0,
  meet(call) {
    const { scope, span, keywords } = call;
    const place = placeOf(scope, call.node as CallNode);
    const written = writtenPartsOf(keywords);
    // With both, the keywords are an object like any other.
    if (written.name && written.schema) return;
    const first = call.args[0]?.term;
    // Some decorators take the description first.
    const isName = first?.kind === "string" && !SENTENCE.test(first.value);
    const name = written.name ?? entryOf(isName ? first : opaque(span));
    const given = { ...written, name, description: written.description ?? entryOf(opaque(span)) };
    noteDefinition({ scope, place, span, given, callee: calleeOf(call), isDecorated: true });
  },
};

const list: Sign = {
  text: [TOOL_TEXT, LIST_TEXT],
  on: "list",
  kind: "outline",
  isExtra: true,
  members: () => OF_LISTED,
  matches: ({ node }) => (node as ListNode).items.filter(isToolLike).length > 1,
  define(term, node, scope) {
    const written = new Map((node as ListNode).items.map((item) => [item.end, item]));
    for (const { term: tool, slot = tool } of term.kind === "array" ? term.content : [])
      noteListed(scope, term, tool, slot, written.get(slot.end));
  },
};

/** `registry.register(new ReadTool())` */
const registration: Sign = {
  text: [TOOL_TEXT, LIST_TEXT],
  on: "call",
  kind: "outline",
  members: () => OF_LISTED,
  matches: (place) => registrationsBeside(place).length > 1,
  meet({ scope, node, args: [item] }) {
    const [first] = node ? registrationsBeside(placeOf(scope, node)) : [];
    if (item) noteListed(scope, first, item.term, item.slot ?? item.term, node?.args[0]);
  },
};

/** Tools in the project's own classes and objects, which its own code converts for Claude. */
export const homeMade: Integration = {
  skipsTests: true,
  signs: [object, toolClass, modelClass, positional, decorator, list, registration, choice, misspelt, providerCall],
};

function placeOf({ run }: Scope, node: SyntaxNode): Place {
  return rootPlaceOf(run, node) as Place;
}

function entryOf(term: Term): Entry {
  return entryAt(term, term);
}

/** A key spells the name, but is no string that a fix could replace. */
function nameAt(scope: Scope, label: Expression, { parent }: Place): Term {
  const term =
    label.kind === "constant" || label.kind === "name" ? evaluate(scope, label) : opaque(spanIn(scope, label));
  return term.kind === "string" && parent?.node.kind === "entry" && label.kind === "constant"
    ? supplied(term, term.value)
    : term;
}

/** Only a name or a member is evaluated again, which has no effect. */
function calleeOf({ scope, node }: Invocation): Term | undefined {
  const callee = node?.callee.kind === "member" ? node.callee.object : node?.callee;
  return callee?.kind === "name" ? evaluate(scope, callee) : undefined;
}
