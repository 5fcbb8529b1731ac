import { perObject } from "../../common/lazy";
import { nameOf, type SyntaxNode } from "../../evaluator/children";
import { builtInAt } from "../../evaluator/slice/built-ins";
import { inside, type Module, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import { entryNamed } from "../common/shapes";
import { partOf } from "../common/tool-vocabulary";

/** Code that makes one form of a tool from another. */
export interface Converter {
  name: Place | undefined;
  schema: Place;
  key: string;
}

export const SCHEMA_WRITERS = /^(zodToJsonSchema|toJSONSchema)$/;
const COPYING = /^(get|copy|deepCopy|toObject|identity|last|parse|stringify|toText|trim|lowerCase)$/;

export function propertiesIn(schema: Place): Place[] {
  const properties = schema.node.kind === "object" && entryNamed(schema.node, "properties");
  return properties ? sourcesOf(inside(schema, properties)) : [];
}

export const convertersIn = perObject((module: Module): Converter[] =>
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
export function sourcesOf(place: Place, depth = 6): Place[] {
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
export function keyRead(node: SyntaxNode): string | undefined {
  if (node.kind !== "call") return node.kind === "constant" ? undefined : nameOf(node);
  if (node.callee.kind !== "member") return undefined;
  const [first] = node.args;
  if (/^(get|pop)$/.test(nameOf(node.callee) ?? "")) return first?.kind === "constant" ? nameOf(first) : undefined;
  return first ? undefined : nameOf(node.callee);
}

/** Whether some path takes a tool's name as it is. A prefix repairs nothing. */
export function keepsName(name: Place): boolean {
  return sourcesOf(name).some((place) => {
    const { node } = place;
    if (node.kind === "template") return node.parts.some((part) => keepsName(inside(place, part)));
    // The key of a record's entry.
    return partOf(keyRead(node)) === "name" || (node.kind === "name" && /^(key|k|id)$/.test(node.name));
  });
}

export function isComputed(place: Place): boolean {
  const { node } = place;
  if (node.kind === "template") return node.parts.some((part) => sourcesOf(inside(place, part)).some(isComputed));
  return node.kind === "call" || (node.kind === "member" && keyRead(node) === undefined);
}

export function copiesType({ node }: Place): boolean {
  const type = node.kind === "object" && entryNamed(node, "description") && entryNamed(node, "type");
  return Boolean(type && type.kind === "member" && nameOf(type)?.endsWith("type"));
}
