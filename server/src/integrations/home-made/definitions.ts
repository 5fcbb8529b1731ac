import type { SyntaxNode } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import { evaluate } from "../../evaluator/interpreter/expressions";
import type { Invocation } from "../../evaluator/invocation";
import { type Scope, spanIn } from "../../evaluator/scope";
import type { Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import { type CallNode, type ClassNode, CONSTRUCTOR, type Expression, type ObjectNode } from "../../evaluator/syntax";
import { contentsOf } from "../../evaluator/terms/provenance";
import { type Entry, entryAt, type Item, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { argumentEntry, supplied } from "../common/building";
import { entryNamed, keysOf } from "../common/shapes";
import { isText, rootPlaceOf } from "../common/terms";
import { writtenPartsOf } from "../common/tool-parts";
import { partOf } from "../common/tool-vocabulary";
import { hasPart, isFixed, membersOf, namesItself } from "./classes";
import { NAME_KEYS } from "./served";
import { isSchema } from "./served-schemas";
import {
  isInsideSchema,
  isPassedOn,
  isToolDecorator,
  isTypeScript,
  isWireTool,
  labelOf,
  makesTool,
  partIn,
  positionsIn,
  spellsSchema,
} from "./spellings";
import { DECORATOR_TEXT, DEFINITION_TEXT, MAKER_TEXT, SCHEMA_TEXT, TOOL_TEXT } from "./texts";
import { noteDefinition } from "./tools";

const SENTENCE = /\s\S+\s+\S+\s|\s.*\.$/;

/** What is read of a schema's own class, and of each entry in a list of parameters. */
const OF_PARAMETER = ["properties", "name", "type", "description"];

const object: Sign = {
  text: [TOOL_TEXT, DEFINITION_TEXT],
  on: "object",
  kind: "outline",
  members: ({ node }) => [...keysOf(node as ObjectNode).filter(partOf), ...OF_PARAMETER, ...NAME_KEYS],
  matches(place) {
    const node = place.node as ObjectNode;
    const keys = keysOf(node);
    if (!hasPart(keys, "schema") || isWireTool(place, keys) || isInsideSchema(place)) return false;
    if (place.parent?.node.kind === "class") return false;
    const [name, schema] = (["name", "schema"] as const).map((part) => partIn(place, part));
    const isSpelt = schema !== undefined && valuesOf(schema).some((each) => spellsSchema(each.node));
    const isListed = isTypeScript(place) && keys.includes("inputSchema");
    if (!isSpelt && !isListed && !hasPart(keys, "description")) return false;
    if (name) return isSpelt || isFixed(name) || (isTypeScript(place) && !isPassedOn(place));
    const mayBeNamed =
      labelOf(place) !== undefined || (isTypeScript(place) && keys.some((key) => NAME_KEYS.includes(key)));
    return hasPart(keys, "description") && (isListed || !entryNamed(node, "type")) && mayBeNamed;
  },
  define(holder, node, scope) {
    const place = placeOf(scope, node);
    const label = labelOf(place);
    if (holder.kind !== "object") return;
    const given = label && { name: entryOf(nameAt(scope, label, place)) };
    noteDefinition({ scope, place, span: holder, holder, given });
  },
};

/** An object that is given to a helper, or has MCP's key, is also followed: it may be seen to reach a server or a request. */
const followedObject: Sign = {
  text: MAKER_TEXT,
  language: "typescript",
  on: "object",
  kind: "definition",
  matches(place) {
    const isHandedOver = place.parent?.node.kind === "call" && makesTool(place.parent.node);
    return (isHandedOver || entryNamed(place.node as ObjectNode, "inputSchema") !== undefined) && object.matches(place);
  },
};

const toolClass: Sign = {
  text: [TOOL_TEXT, DEFINITION_TEXT],
  on: "class",
  kind: "outline",
  members: (place) => [...membersOf(place).filter(partOf), ...OF_PARAMETER, CONSTRUCTOR],
  matches(place) {
    const keys = membersOf(place);
    const isDescribed = hasPart(keys, "description") && (place.node as ClassNode).base !== undefined;
    return hasPart(keys, "name") && (hasPart(keys, "schema") || isDescribed) && namesItself(place);
  },
  define(holder, node, scope) {
    if (holder.kind === "object") noteDefinition({ scope, place: placeOf(scope, node), span: holder, holder });
  },
};

/** `register("read", "Reads a file.", schema, handler)` */
const positional: Sign = {
  text: [TOOL_TEXT, [SCHEMA_TEXT, DECORATOR_TEXT]],
  on: "call",
  kind: "outline",
  matches: (place) => positionsIn(place) !== undefined,
  meet(call) {
    const { scope, span, args } = call;
    const place = placeOf(scope, call.node as CallNode);
    const at = positionsIn(place);
    if (!at || !(at.isSpelt || startsWithSchema(args.slice(at.schema)))) return;
    const isDescription = ({ term }: Item, index: number): boolean =>
      index > at.name &&
      index < at.schema &&
      (at.schema === at.name + 2 ? isText(term) : textOf(term)?.includes(" ") === true);
    const described = args.findLastIndex(isDescription);
    if (described < 0) return;
    const given = {
      name: argumentEntry(call, at.name),
      description: argumentEntry(call, described),
      schema: { ...argumentEntry(call, at.schema), key: "input_schema" },
    };
    noteDefinition({ scope, place, span, given, callee: calleeOf(call) });
  },
};

/** `@tool("read")` over a function, whose name and signature supply what the arguments leave out. */
const decorator: Sign = {
  text: DECORATOR_TEXT,
  on: "call",
  kind: "outline",
  matches: (place) => isToolDecorator(place) && !positionsIn(place),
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

/** The ways in which a project defines a tool. */
export const DEFINITION_SIGNS = [...[object, toolClass, positional].flatMap(byLanguage), followedObject, decorator];

function byLanguage(sign: Sign): Sign[] {
  return [
    { ...sign, language: "python" },
    { ...sign, language: "typescript", text: [sign.text].flat().map((any) => [any, MAKER_TEXT].flat()) },
  ];
}

/** An empty object is one only ahead of a handler. */
function startsWithSchema([first, next]: Item[]): boolean {
  const isEmpty = first?.term.kind === "object" && contentsOf(first.term).length === 0;
  return isSchema(first?.term) || (isEmpty && next?.term.kind === "function");
}

function placeOf({ run }: Scope, node: SyntaxNode): Place {
  return rootPlaceOf(run, node) as Place;
}

function entryOf(term: Term): Entry {
  return entryAt(term, term);
}

/** A key spells the name, but is no string that a fix could replace. */
function nameAt(scope: Scope, label: Expression, place: Place): Term {
  const term =
    label.kind === "constant" || label.kind === "name" ? evaluate(scope, label) : opaque(spanIn(scope, label));
  return term.kind === "string" && isKey(label, place) ? supplied(term, term.value) : term;
}

function isKey(label: Expression, { parent }: Place): boolean {
  return (
    parent !== undefined &&
    (parent.node.kind === "entry" ? parent.node.key === label && label.kind === "constant" : isKey(label, parent))
  );
}

/** Only a name or a member is evaluated again, which has no effect. */
function calleeOf({ scope, node }: Invocation): Term | undefined {
  const callee = node?.callee.kind === "member" ? node.callee.object : node?.callee;
  return callee?.kind === "name" ? evaluate(scope, callee) : undefined;
}
