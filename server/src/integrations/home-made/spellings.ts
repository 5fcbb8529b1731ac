import { nameOf, type SyntaxNode } from "../../evaluator/children";
import { isSubscript } from "../../evaluator/declarations";
import { builtInAt } from "../../evaluator/slice/built-ins";
import { inside, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import { type CallNode, CONSTRUCTOR, type Expression, type ObjectNode } from "../../evaluator/syntax";
import { usesOf } from "../common/literals";
import { entryNamed, isKeywords } from "../common/shapes";
import { PARTS, type Part, partOf } from "../common/tool-vocabulary";

/** Under these stands a part of a tool, and not a tool by its name. */
const PART_KEY = /^(definition|config|tool|spec|meta(data)?|options|schema)$/;
const TEXT_KINDS = new Set<unknown>(["constant", "template", "binary", "name", "call"]);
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

/** What names an object from outside: a text before it in a call, the name beside it, or its key in a record. */
export function labelOf(place: Place): Expression | undefined {
  const { parent } = place;
  const owner = parent?.node;
  if (!parent || !owner) return undefined;
  if (owner.kind === "assign")
    return owner.target.kind === "member" && isSubscript(owner.target) ? owner.target.key : undefined;
  if (owner.kind === "call") {
    const text = owner.args.slice(0, makesTool(owner) ? 2 : 1).find((arg) => arg.kind === "constant");
    return text ?? (makesTool(owner) && parent.parent?.node.kind === "entry" ? labelOf(parent) : undefined);
  }
  if (owner.kind !== "entry") return undefined;
  const beside = entryNamed(parent.parent?.node as ObjectNode, "name");
  return PART_KEY.test(nameOf(owner.key) ?? "") ? (beside as Expression | undefined) : owner.key;
}

/** Whether a call is named as the helpers that define or register a tool are. The MCP SDK's own are followed as such. */
export function makesTool({ callee, args }: CallNode): boolean {
  const name = nameOf(callee) ?? "";
  if (callee.kind === "member" && /^(tool|registerTool)$/.test(name))
    return name === "registerTool" && nameOf(callee.object) === "this";
  if (/^(get|call|run|execute|handle|invoke|test)|prompt|resource/i.test(name)) return false;
  const hasHandler = callee.kind === "name" && args.length > 2 && args.at(-1)?.kind === "function";
  return (
    /^(tool|reg|register)$|Tool(Def\w*|With\w+)?$/.test(name) || (hasHandler && /^(register|add|define)/.test(name))
  );
}

/** Where a call has a tool's name and its schema, with the description between them. A server may come first. */
export function positionsIn(call: Place): { name: number; schema: number; isSpelt?: true } | undefined {
  const node = call.node as CallNode;
  const { args, callee } = node;
  if (args.length < 3 || builtInAt(call)) return undefined;
  const isModel = /tool$/i.test(nameOf(callee) ?? "");
  const isSchema = ({ node }: Place): boolean => spellsSchema(node) || (isModel && node.kind === "class");
  const spelt = args.findIndex((arg, index) => index > 1 && valuesOf(inside(call, arg)).some(isSchema));
  const startsAt = (at: number): boolean =>
    /^(constant|member)$/.test(args[at]?.kind ?? "") && TEXT_KINDS.has(args[at + 1]?.kind) && at + 2 < args.length;
  const isMaker = isTypeScript(call) && (makesTool(node) || nameOf(callee) === CONSTRUCTOR);
  const name = isMaker ? [0, 1].find(startsAt) : undefined;
  if (spelt > 0) return { name: name ?? 0, schema: spelt, isSpelt: true };
  return name === undefined ? undefined : { name, schema: name + 2 };
}

/** A copy of another tool's parts, which is checked where they are written. */
export function isPassedOn(place: Place): boolean {
  return ["name", "description"].every((key) => {
    const value = entryNamed(place.node as ObjectNode, key);
    if (value?.kind === "member") return nameOf(value) === key;
    return !value || (value.kind === "name" && valuesOf(inside(place, value)).length === 0);
  });
}

export function isTypeScript({ scope }: Place): boolean {
  return scope.unit.module.program.language.name === "typescript";
}
