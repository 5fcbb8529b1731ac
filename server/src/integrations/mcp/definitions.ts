import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import { evaluate } from "../../evaluator/interpreter/expressions";
import type { Invocation } from "../../evaluator/invocation";
import { type Scope, spanIn } from "../../evaluator/scope";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import { type CallNode, CONSTRUCTOR, type ConstantNode, type ObjectNode } from "../../evaluator/syntax";
import { contentsOf } from "../../evaluator/terms/provenance";
import { type Entry, fieldOf, isWiped, opaque, scalar, type Term, textOf } from "../../evaluator/terms/terms";
import { hidesParameters } from "../../values/places";
import { built, entryIn, supplied } from "../common/building";
import { offerAlone } from "../common/lone-tools";
import { argumentEntry } from "../common/mcp-schemas";
import { entryNamed } from "../common/shapes";
import { snapshot } from "../common/snapshot";
import { isText, rootPlaceOf } from "../common/terms";
import { isZod } from "../zod/zod";
import { servesMcp } from "./packages";
import { isSchema, keysOnly, namesAround, SCHEMA_KEYS, type Site, schemaOf, TOOL_WORD, viaFor } from "./tool-parts";

/** A tool that is declared, made by a function or derived from a class. */
const TOOL_TEXT =
  /(?<!\.)inputS(?:chema|hape)|\((?:\s*server,|(?<=\breg(?:ister)?\())\s*["']|extends \w*Tool|(?:[tT]ools?|TOOLS?)(?<!\b(?:call|execute)Tool)(?:Def\w*|Spec\w*)?(?:<[^\n(]*>)?(?:\[\])?(?:\(\s*["'`{]| = [[{])/;
const OTHER_NAME = /(?:^|\.)(?:(?:define|add|register)(?:Prompt|Resource)|prompts?|function|(?:call|execute)Tool)$/i;
/** Under these stands a part of a tool, and not a tool by its name. */
const PART_KEY = /^(definition|config|tool|spec|meta(data)?|options|schema)$/;
const CONVERTER = /schema|json|conv/i;
const TEXT_KINDS = new Set<unknown>(["constant", "template", "binary", "name", "call"]);
/** Their tools have the same keys, and go elsewhere. */
const OTHER_LIBRARIES = /^(@anthropic-ai\/|ai\.|@ai-sdk\/|@?langchain|@?genkit|@mastra\/|@?openai|@google\/)/;

const object: Sign = {
  text: TOOL_TEXT,
  on: "object",
  kind: "definition",
  language: "typescript",
  ignoresResult: true,
  matches(place) {
    const has = (key: string): boolean => entryNamed(place.node as ObjectNode, key) !== undefined;
    if (!SCHEMA_KEYS.some(has) || !(has("description") || (has("name") && has("inputSchema")))) return false;
    if (has("name") ? isPassedOn(place) : !labelOf(place)) return false;
    const names = namesAround(place);
    if (names.some((name) => OTHER_LIBRARIES.test(name)) || OTHER_NAME.test(names[0] ?? "")) return false;
    return has("inputSchema") || has("inputShape") || (!has("type") && names.some((name) => TOOL_WORD.test(name)));
  },
  define: defineObject,
};

/** `defineTool(name, description, schema, …)`, perhaps after the server, or the same for a base class. */
const positional: Sign = {
  text: TOOL_TEXT,
  on: "call",
  kind: "definition",
  language: "typescript",
  ignoresResult: true,
  matches(place) {
    const { callee, args } = place.node as CallNode;
    const startsAt = (at: number): boolean =>
      /^(constant|member)$/.test(args[at]?.kind ?? "") && TEXT_KINDS.has(args[at + 1]?.kind) && at + 2 < args.length;
    if (!(startsAt(0) || startsAt(1)) || OTHER_LIBRARIES.test(dottedNameAt(callee, place.scope) ?? "")) return false;
    if (nameOf(callee) === CONSTRUCTOR) return namesAround(place).some((name) => TOOL_WORD.test(name));
    return makesTool(place.node as CallNode);
  },
  meet: definePositional,
};

/** Tools of a project that serves MCP, defined away from the place where they are registered or listed. */
export const DEFINITION_SIGNS = [object, positional];

function defineObject(term: Term, node: SyntaxNode, scope: Scope): void {
  const { run } = scope;
  const place = rootPlaceOf(run, node) as Place;
  // A schema that cannot be read counts only where its key, or the very next name around it, speaks of a tool.
  const isCalledTool = TOOL_WORD.test(namesAround(place)[0] ?? "");
  const isUnread = (key: string): boolean => isCalledTool && fieldOf(term, key)?.kind === "unknown";
  const key = SCHEMA_KEYS.find((each) => isSchema(fieldOf(term, each))) ?? SCHEMA_KEYS.find(isUnread) ?? "inputSchema";
  if (term.kind !== "object" || !fieldOf(term, key) || !servesMcp(run)) return;
  const site = { run, scope, span: term };
  const label = labelOf(place);
  const named = label && (label.isKey ? supplied : scalar)(spanIn(scope, label.text), String(label.text.value));
  const source = convertedAt(site, place, key, fieldOf(term, key) as Term);
  const tool = (): Term =>
    built(run, term, {
      name: nameIn(term) ?? named,
      description: entryIn(term, "description") ?? (term.content.rest && opaque(term)),
      input_schema: entryIn(term, key, (schema) => source || schemaOf(site, schema)),
    });
  const isKept = (): boolean => !isWiped(term) && !isWiped(fieldOf(term, key) ?? term);
  offerAlone(scope, tool(), viaFor(key), () => (isKept() ? tool() : undefined));
}

/** What a converter that cannot be followed makes of a Zod schema. That also parses the input, so its keys stay. */
function convertedAt(site: Site, { node }: Place, key: string, result: Term): Term | undefined {
  const value = entryNamed(node as ObjectNode, key);
  const call = value?.kind === "typed" ? value.value : value;
  const [given] = call?.kind === "call" && CONVERTER.test(nameOf(call.callee) ?? "") ? call.args : [];
  if (!given || !hidesParameters(snapshot(site.run, result))) return undefined;
  // Only a name or a member is evaluated again, which has no effect.
  const schema = given.kind === "name" || given.kind === "member" ? evaluate(site.scope, given) : undefined;
  const properties = schema && isZod(schema) ? fieldOf(schemaOf(site, schema), "properties") : undefined;
  return properties?.kind === "object" ? keysOnly(site, properties) : undefined;
}

/** Beside an id, a name of several words is for display. */
function nameIn(tool: Term): Entry | undefined {
  const name = entryIn(tool, "name");
  const id = entryIn(tool, ["toolName", "id", "method"]);
  return textOf(name?.term)?.includes(" ") && /[a-z]/.test(textOf(id?.term) ?? "") ? id : name;
}

function definePositional(call: Invocation): void {
  const { run, scope, span } = call;
  const terms = call.args.map(({ term }) => term);
  const at = terms.slice(0, 2).findIndex(({ kind }) => kind === "string");
  const [description, schema, handler] = terms.slice(at + 1);
  const isEmpty = schema?.kind === "object" && contentsOf(schema).length === 0 && handler?.kind === "function";
  if (at < 0 || !isText(description) || !(isSchema(schema) || isEmpty) || !servesMcp(run)) return;
  const tool = built(run, span, {
    name: argumentEntry(call, at),
    description: argumentEntry(call, at + 1),
    input_schema: argumentEntry(call, at + 2, (term) => schemaOf(call, term)),
  });
  offerAlone(scope, tool, viaFor());
}

/** The SDK's own methods are followed as such. */
function makesTool({ callee, args }: CallNode): boolean {
  const name = nameOf(callee) ?? "";
  if (callee.kind === "member" && /^(tool|registerTool)$/.test(name))
    return name === "registerTool" && nameOf(callee.object) === "this";
  if (/^(get|call|run|execute|handle|invoke|test)|prompt|resource/i.test(name)) return false;
  const hasHandler = callee.kind === "name" && args.length > 2 && args.at(-1)?.kind === "function";
  return (
    /^(tool|reg|register)$|Tool(Def\w*|With\w+)?$/.test(name) || (hasHandler && /^(register|add|define)/.test(name))
  );
}

/** What names an object from outside: a text before it in a call, the name beside it, or its key in a record. */
function labelOf({ parent }: Place): { text: ConstantNode; isKey: boolean } | undefined {
  const isCall = parent?.node.kind === "call" && makesTool(parent.node);
  const entry = isCall ? parent.parent : parent;
  const holder = entry?.node.kind === "entry" ? entry.parent?.node : undefined;
  const beside = holder?.kind === "object" ? entryNamed(holder, "name") : undefined;
  const key =
    entry?.node.kind === "entry" && !beside && !PART_KEY.test(nameOf(entry.node.key) ?? "")
      ? entry.node.key
      : undefined;
  const text = [...(isCall ? (parent.node as CallNode).args.slice(0, 2) : []), beside, key].find(
    (node): node is ConstantNode => node?.kind === "constant" && typeof node.value === "string",
  );
  return text && { text, isKey: text === key };
}

/** A copy of another tool's parts, which is checked where they are written. */
function isPassedOn(place: Place): boolean {
  return ["name", "description"].every((key) => {
    const value = entryNamed(place.node as ObjectNode, key);
    if (value?.kind === "member") return nameOf(value) === key;
    return !value || (value.kind === "name" && valuesOf(inside(place, value)).length === 0);
  });
}
