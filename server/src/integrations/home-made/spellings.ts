import { nameOf, type SyntaxNode } from "../../evaluator/children";
import { isSubscript } from "../../evaluator/declarations";
import { builtInAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { CallNode, Expression, ObjectNode } from "../../evaluator/syntax";
import { usesOf } from "../common/literals";
import { entryNamed, isKeywords, keysOf } from "../common/shapes";
import { has } from "../common/tool-classes";
import { PARTS, type Part, partOf } from "../common/tool-vocabulary";

/** A schema is a tool's only where a file speaks of tools, or gives something a name or a description. */
export const TOOL_TEXT =
  /tool(?!ing|chain|bar|tip|box|ong)|skill|input_?schema|name(?:\((?:self)?\)|["']?(?:: \w+)?\s*[:=]\s*["'`])|description.{0,600}?(?:parameters|schema)["']?(?:: \w+)?\s*[:=(]/is;
export const SCHEMA_TEXT = /\btype["']?\s*[:=]\s*["']object["']|\b(?:properties|input_schema)["']?\s*:\s*\{/;
/** The declaration of a schema counts only where its name fits a tool, as applications have one for each form. */
const MODEL_TEXT =
  /(?:\b(?:parameters|params|args|input)|[sS]chema(?<!(?:const|type) (?!\w*(?:[iI]nput|[pP]aram|[aA]rg|[tT]ool))\w+Schema))["']?(?:\s*[:=]|\(\).*\{\s*return)\s*(?:z\s*\.|Type\.|(?:[\w.]+\()?\w+Schema\b|\w+\.model_json_schema)/;
const TYPE_TEXT =
  /\bclass \w+(?: extends |\()[\w.]*Tool|Tool(?:Spec|Def\w*|Params|Config)?(?:<.*>)?(?:\(\s*(?:name\s*=|\{)|(?:\[\])? = [{[])/;
/** A name that the API refuses, beside a description. */
const NAME_TEXT = /\bname["']?\s*[:=]\s*["'][a-z][\w-]*[ .:/][\w ./:-]*["'][,;]?\s*["']?description/;
export const DECORATOR_TEXT = /@(?:[\w.]*tool|\w*(?:tools?|registry)\.register)\(\s*(?:["']|\w+\s*=)/i;
export const DEFINITION_TEXT = new RegExp(
  [SCHEMA_TEXT, MODEL_TEXT, TYPE_TEXT, NAME_TEXT].map(({ source }) => source).join("|"),
);
const WIRE_KEYS = /^(name|description|input_schema|type|strict|cache_control|defer_loading|input_examples)$/;

export function partIn(object: Place, part: Part): Place | undefined {
  const node = object.node as ObjectNode;
  const key = [...PARTS.keys()].find((each) => partOf(each) === part && entryNamed(node, each));
  const value = key && entryNamed(node, key);
  return value ? inside(object, value) : undefined;
}

export function spellsSchema(node: SyntaxNode): boolean {
  const properties = node.kind === "object" ? entryNamed(node, "properties") : undefined;
  return properties?.kind === "object";
}

/** A literal in the API's own shape is the wire integration's, unless it lacks what that knows it by. */
export function isWireTool(place: Place, keys: string[]): boolean {
  const schema = entryNamed(place.node as ObjectNode, "input_schema");
  const type = schema?.kind === "object" && entryNamed(schema, "type");
  const isUntyped = schema?.kind === "object" && (!type || nameOf(type) !== "object");
  return (
    !isKeywords(place) &&
    ![place, ...usesOf(place)].some(isRegistered) &&
    !isUntyped &&
    keys.includes("name") &&
    schema !== undefined &&
    keys.every((key) => WIRE_KEYS.test(key))
  );
}

/** A registry may keep it where nothing more is known of it. */
function isRegistered({ node, parent }: Place): boolean {
  const call = parent?.node;
  return call?.kind === "call" && call.callee !== node && /tool|register/i.test(nameOf(call.callee) ?? "");
}

/** The call of `@tool(…)` or `@registry.register(…)` that gets the arguments. A server's or an agent's is a package's. */
export function isToolDecorator({ node, parent }: Place): boolean {
  if (node.kind !== "call" || parent?.node.kind !== "call" || parent.node.callee !== node) return false;
  const owner = node.callee.kind === "member" ? (nameOf(node.callee.object) ?? "") : "";
  return (
    /tool$|(tools?|registry)\.register$/i.test(`${owner}.${nameOf(node.callee)}`) &&
    !/mcp|server|app|agent/i.test(owner)
  );
}

/** Properties that are called `name` and `parameters`. */
export function isInsideSchema({ parent }: Place): boolean {
  return parent?.node.kind === "entry" && nameOf(parent.node.key) === "properties";
}

/** What names an object from outside: its key in a record, or the argument before it. */
export function labelOf({ node, parent }: Place): Expression | undefined {
  const owner = parent?.node;
  if (owner?.kind === "entry") return owner.key;
  if (owner?.kind === "assign" && owner.target.kind === "member" && isSubscript(owner.target)) return owner.target.key;
  const first = owner?.kind === "call" ? owner.args[0] : undefined;
  return first?.kind === "constant" && first !== node ? first : undefined;
}

export function schemaIndexIn(call: Place): number {
  const { args } = call.node as CallNode;
  if (args.length < 3 || builtInAt(call)) return -1;
  const isModel = /tool$/i.test(nameOf((call.node as CallNode).callee) ?? "");
  const isSchema = ({ node }: Place): boolean => spellsSchema(node) || (isModel && node.kind === "class");
  return args.findIndex((arg, index) => index > 1 && valuesOf(inside(call, arg)).some(isSchema));
}

export function isToolLike(node: SyntaxNode): boolean {
  if (node.kind === "object")
    return has(keysOf(node), "schema") ? has(keysOf(node), "name") : entryNamed(node, "function") !== undefined;
  return /tool/i.test(nameOf(node.kind === "call" ? node.callee : node) ?? "") && node.kind !== "constant";
}

/** The statements of its block that hand a tool to the same registry, itself included. */
export function registrationsBeside({ node, parent }: Place): CallNode[] {
  const registryOf = (call: SyntaxNode): string | undefined => {
    if (call.kind !== "call" || !/^register/.test(nameOf(call.callee) ?? "")) return undefined;
    if (call.args.length !== 1 || !call.args.every(isToolLike)) return undefined;
    return call.callee.kind === "member" ? nameOf(call.callee.object) : "";
  };
  const registry = registryOf(node);
  const block = parent?.parent?.node;
  if (registry === undefined || block?.kind !== "block") return [];
  return block.body.flatMap((each) =>
    each.kind === "expression" && registryOf(each.value) === registry ? (each.value as CallNode) : [],
  );
}
