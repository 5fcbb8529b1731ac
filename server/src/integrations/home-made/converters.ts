import { lazy, perObject } from "../../common/lazy";
import { forEachChild, nameOf, type SyntaxNode } from "../../evaluator/children";
import { Resolver } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import { builtInAt } from "../../evaluator/slice/built-ins";
import { isStore } from "../../evaluator/slice/forward";
import { bindingOf, inside, type Module, moduleOf, type Place, type Unit } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { ObjectNode } from "../../evaluator/syntax";
import { usesClaude } from "../common/chat-models";
import { holdersAround } from "../common/literals";
import { CLIENT, FRAMEWORK, imports, modulesMatching, projectHas, type Trait } from "../common/project";
import { entryNamed, namesKey } from "../common/shapes";
import { isPython } from "../common/terms";
import { partOf, stemOf } from "../common/tool-vocabulary";

/** How much of a schema is sure to reach the API as it is written. Each level includes those before it. */
export const KEPT = { nothing: 0, keys: 1, types: 2, properties: 3, all: 4 };

/** What the project's code does to its own tools on their way to Claude, going by its syntax. */
export interface Route {
  /** It writes the API's tools in this very file. */
  isHere: boolean;
  /** It lists them for an MCP client. */
  isServed: boolean;
  /** The stems of the keys from which it takes a schema. */
  keys: Set<string>;
  /** Those whose value it puts under `properties` as it is. */
  tables: Set<string>;
  kept: number;
  keepsNames: boolean;
  /** What the steps before the last do. Finding those opens more files. */
  earlier(): { keepsNames: boolean; keepsRoot: boolean };
  /** It copies the `type` of each entry in a list of parameters. */
  copiesTypes(): boolean;
}

/** Code that makes one form of a tool from another. */
interface Converter {
  name: Place | undefined;
  schema: Place;
  key: string;
}

/** Not where a schema is spelt out, which would fill the files that are opened with mere tools. */
const TO_API = /\binput_schema["'\]]*\s*[:=,](?!\s*\{[^{}]*\{\s*["']?\w{2,}["']?\s*:\s*\{)/;
const TO_MCP = /\binputSchema["']?\s*[:=]\s*[a-z_]/;
const LITELLM: Trait = { text: /\b(?:import|from) litellm\b/, isIn: (module) => imports(module, /^litellm\b/) };
const TO_OTHER = /\b(?:parameters|inputSchema)["']?\s*[:=]\s*(?:[\w.]+[.[(]|\{[^{}]{0,80}(?:\.\.\.|\*\*|\w\.\w))/;
const TYPE_COPY = /\btype["']?\s*:\s*\w+(?:\.\w*type|\[["']type["']\])\s*,\s*["']?description/;
/** What is done there concerns other tools, or another provider. */
const ELSEWHERE = /mcp|openai|gemini|google|vertex|bedrock|ollama|mistral|cohere|groq/i;
const SCHEMA_WRITERS = /^(zodToJsonSchema|toJSONSchema)$/;
const COPYING = /^(get|copy|deepCopy|toObject|identity|last|parse|stringify|toText|trim|lowerCase)$/;

/** Undefined in a project that is not seen to hand tools to Claude. */
export function routeOf(run: Run): Route | undefined {
  const resolver = new Resolver(run);
  const main = moduleOf(run.main);
  const convertersTo = (text: RegExp, field: string): Converter[] =>
    modulesMatching(run, text)
      .flatMap(convertersIn)
      .filter(({ key }) => key === field);
  const toApi = convertersTo(TO_API, "input_schema");
  // MCP servers in TypeScript have a finder of their own.
  const last = toApi.length === 0 && isPython(run) ? convertersTo(TO_MCP, "inputSchema") : toApi;
  const has = (trait: Trait): boolean => projectHas(run, trait);
  const viaFramework =
    last.length === 0 && (has(FRAMEWORK) || (isPython(run) && has(LITELLM) && usesClaude(run, { library: "litellm" })));
  // Tools that already have the API's keys need only lose their handlers.
  const asWritten = last.length === 0 && namesKey(main, "input_schema") && has(CLIENT);
  if (last.length === 0 && !viaFramework && !asWritten) return undefined;
  const schemas = last.flatMap(({ schema }) => sourcesOf(schema));
  const keys = stemsIn(schemas);
  const kept = last.map(({ schema }) => keptBy(schema, resolver));
  return {
    isServed: last.length > toApi.length,
    isHere: last.some(({ schema }) => schema.scope.unit.module === main),
    keys,
    tables: stemsIn(schemas.flatMap(propertiesIn)),
    kept: Math.max(...kept, viaFramework ? KEPT.properties : asWritten ? KEPT.all : KEPT.nothing),
    keepsNames: last.length === 0 || last.some(({ name }) => !name || isPlain(name)),
    earlier: lazy(() => {
      const steps = modulesMatching(run, TO_OTHER, (uri) => !ELSEWHERE.test(uri.slice(run.files.root?.length)))
        .flatMap(convertersIn)
        .filter(({ name }) => !(name?.node.kind === "call" && ELSEWHERE.test(nameOf(name.node.callee) ?? "")))
        .filter(({ schema }) => !holdersAround(schema).some((name) => /mcp/i.test(name)));
      // A step that writes a key which the last one never reads leads elsewhere.
      const onTheWay = steps.filter(({ key }) => last.length === 0 || keys.has(stemOf(key)) || keys.has(""));
      return {
        keepsNames: steps.every(({ name }) => !name || isPlain(name) || !sourcesOf(name).some(isComputed)),
        keepsRoot: onTheWay.every(({ schema }) => keptBy(schema, resolver) === KEPT.all),
      };
    }),
    copiesTypes: lazy(() => modulesMatching(run, TYPE_COPY).some(({ places }) => places.some(copiesType))),
  };
}

/** Whether what a tool has under this key is its `input_schema`, untouched. */
export function sendsAsRoot(route: Route | undefined, key: string): boolean {
  if (route?.kept !== KEPT.all || route.tables.size > 0) return false;
  return (route.keys.has(stemOf(key)) || key === "input_schema") && route.earlier().keepsRoot;
}

function stemsIn(places: Place[]): Set<string> {
  return new Set(places.map(({ node }) => stemOf(keyRead(node) ?? "")));
}

function propertiesIn(schema: Place): Place[] {
  const properties = schema.node.kind === "object" && entryNamed(schema.node, "properties");
  return properties ? sourcesOf(inside(schema, properties)) : [];
}

const convertersIn = perObject((module: Module): Converter[] =>
  module.places.flatMap((place) => converterAt(place) ?? []),
);

function converterAt(place: Place): Converter | undefined {
  const { node } = place;
  if (node.kind === "assign" && node.target.kind === "member") {
    const isMoved = nameOf(node.target) === "input_schema" && partOf(keyRead(node.value)) === "schema";
    return isMoved ? { name: undefined, schema: inside(place, node.value), key: "input_schema" } : undefined;
  }
  if (node.kind !== "object") return undefined;
  const key = ["input_schema", "parameters", "inputSchema"].find((each) => entryNamed(node, each));
  const [name, schema] = [entryNamed(node, "name"), key && entryNamed(node, key)];
  if (!key || !schema || (!name && !node.entries.some(({ kind }) => kind === "spread"))) return undefined;
  const isDefinition =
    name && sourcesOf(inside(place, name)).every((each) => /^(constant|object)$/.test(each.node.kind));
  return isDefinition ? undefined : { name: name && inside(place, name), schema: inside(place, schema), key };
}

/** What an expression may be, through names, choices and copies. */
function sourcesOf(place: Place, depth = 6): Place[] {
  const { node } = place;
  const builtIn = builtInAt(place);
  let next: Place[] = [];
  if (node.kind === "name") next = valuesOf(place).filter((each) => each.node !== node);
  else if (node.kind === "typed") next = [inside(place, node.value)];
  else if (node.kind === "conditional") next = [inside(place, node.yes), inside(place, node.no)];
  else if (node.kind === "binary" && /^(or|\?\?)$/.test(node.operator)) next = [inside(place, node.left)];
  else if (builtIn && builtIn.operation !== "get" && COPYING.test(builtIn.operation))
    next = builtIn.args
      .slice(builtIn.operation === "last" ? -1 : 0)
      .slice(0, 1)
      .map((each) => inside(place, each));
  else if (node.kind === "call" && SCHEMA_WRITERS.test(nameOf(node.callee) ?? ""))
    next = node.args.slice(0, 1).map((each) => inside(place, each));
  return next.length === 0 || depth === 0 ? [place] : next.flatMap((each) => sourcesOf(each, depth - 1));
}

/** The `key` of `key`, `tool.key`, `tool.key()` and `tool.get("key")`. */
function keyRead(node: SyntaxNode): string | undefined {
  if (node.kind !== "call") return node.kind === "constant" ? undefined : nameOf(node);
  if (node.callee.kind !== "member") return undefined;
  const [first] = node.args;
  if (/^(get|pop)$/.test(nameOf(node.callee) ?? "")) return first?.kind === "constant" ? nameOf(first) : undefined;
  return first ? undefined : nameOf(node.callee);
}

/** Whether some path takes a tool's name as it is. A prefix repairs nothing. */
function isPlain(name: Place): boolean {
  return sourcesOf(name).some((place) => {
    const { node } = place;
    if (node.kind === "template") return node.parts.some((part) => isPlain(inside(place, part)));
    // The key of a record's entry.
    return partOf(keyRead(node)) === "name" || (node.kind === "name" && /^(key|k|id)$/.test(node.name));
  });
}

function isComputed(place: Place): boolean {
  const { node } = place;
  if (node.kind === "template") return node.parts.some((part) => sourcesOf(inside(place, part)).some(isComputed));
  return node.kind === "call" || (node.kind === "member" && keyRead(node) === undefined);
}

function keptBy(schema: Place, resolver: Resolver): number {
  const levels = sourcesOf(schema).map((place) => {
    const { node, scope } = place;
    if (keyRead(node) !== undefined) return isChangedInPlace(schema) ? keptByCode(scope.unit) : KEPT.all;
    if (node.kind === "object") return keptByLiteral(place as Place<ObjectNode>, resolver);
    if (node.kind !== "call") return KEPT.nothing;
    const isMethod = node.callee.kind === "member" && valuesOf(inside(place, node.callee))[0]?.node !== node.callee;
    const callee = resolver.resolve({ node: node.callee, scope });
    const { module } = callee.scope.unit;
    return isMethod || callee.node.kind === "function"
      ? keptByCode(module.units.get(callee.node) ?? module.root.scope.unit)
      : KEPT.nothing;
  });
  return Math.max(...levels);
}

/** A new root around the tool's properties. An empty one is only the fallback for a tool without a schema. */
function keptByLiteral(place: Place<ObjectNode>, resolver: Resolver): number {
  const { node, scope } = place;
  const source = entryNamed(node, "properties") ?? node.entries.find(({ kind }) => kind === "spread")?.value;
  if (!source || (source.kind === "object" && source.entries.length === 0)) return KEPT.nothing;
  const properties = inside(place, source);
  const isBuilt = sourcesOf(properties).every(
    (each) =>
      /^(object|operation)$/.test(each.node.kind) || /^(visit|toObject|map)$/.test(builtInAt(each)?.operation ?? ""),
  );
  return isBuilt ? keptByCode(scope.unit) : Math.min(KEPT.properties, keptBy(properties, resolver));
}

/** The name that holds the schema is also written through, or handed to a function. */
function isChangedInPlace(schema: Place): boolean {
  const binding = schema.node.kind === "name" ? bindingOf(schema.scope, schema.node.name) : undefined;
  return (binding?.references ?? []).some(
    (reference) =>
      isStore(reference) ||
      (reference.parent?.parent?.node.kind === "expression" && reference.parent.node.kind === "call"),
  );
}

/** Code that rewrites a schema can mend a key only by replacing text, and a type only if it names the right ones. */
function keptByCode(unit: Unit): number {
  const words = wordsIn(unit);
  const mentions = (pattern: RegExp): boolean => [...words].some((word) => pattern.test(word));
  if (mentions(/^(replace|replaceAll|sub|translate)$/)) return KEPT.nothing;
  return mentions(/^(integer|lower|toLowerCase)$/) ? KEPT.keys : KEPT.types;
}

/** The keys and texts in a function, and in the definitions of its file that it names. */
function wordsIn({ place, module }: Unit): Set<string> {
  const [words, seen] = [new Set<string>(), new Set<SyntaxNode>()];
  const methods = [...module.units.keys()].flatMap((node) => (node.kind === "class" ? [...node.methods] : []));
  const visit = (node: SyntaxNode | undefined): void => {
    if (!node || seen.has(node)) return;
    seen.add(node);
    if (node.kind === "constant") words.add(String(node.value));
    if (node.kind === "name") for (const value of valuesOf(inside(module.root, node))) visit(value.node);
    if (node.kind === "member") visit(methods.find(([key]) => key === nameOf(node))?.[1]);
    forEachChild(node, visit);
  };
  visit((place ?? module.root).node);
  return words;
}

function copiesType({ node }: Place): boolean {
  const type = node.kind === "object" && entryNamed(node, "description") && entryNamed(node, "type");
  return Boolean(type && type.kind === "member" && nameOf(type)?.endsWith("type"));
}
