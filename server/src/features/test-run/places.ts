import { objectShapeFor, type Shape, shapeBelow, shapeOfRole } from "../../catalog/request-shape";
import { type Holds, KEYWORDS } from "../../catalog/schema-keywords";
import { fileNameOf, lineNumberAt } from "../../common/text";
import { get, isGap, isUncertain, stringAt } from "../../values/access";
import type { ObjectValue, Value } from "../../values/value";
import type { Origin } from "./types";

/** Where in a request a value stands. */
export interface BodyPath {
  /** As the API spells it, but with each tool under its name: `tools.find.description`. Empty for the request. */
  path: string;
  /** Undefined inside the user's own data, such as a schema. */
  shape?: Shape;
  /** What stands here, inside a schema. */
  holds?: Holds;
  /** The smallest part around it that a request can do without. Nothing smaller is ever left out. */
  part?: Part;
  /** The request is only there to try one tool, which it therefore cannot do without. */
  triesTool?: boolean;
}

interface Part {
  path: string;
  name: string;
  /** It is a parameter's schema. The parameter stays, and takes any value. */
  isParameter?: boolean;
}

/** The user's own data starts under these keys. */
const OWN_DATA = new Set(["input_schema", "input_examples", "input", "schema"]);
const SCHEMA_KEYS = new Set(["input_schema", "schema"]);
/** Without these a schema says nothing of its parameters. */
const STRUCTURE = new Set(["type", "properties", "$ref", "$defs", "definitions", "anyOf", "allOf", "oneOf"]);

export function requestPlace(kind: Origin["kind"]): BodyPath {
  return { path: "", shape: shapeOfRole("request"), triesTool: kind === "tool" };
}

export function fieldPlace(outer: BodyPath, object: ObjectValue, key: string): BodyPath {
  const path = outer.path ? `${outer.path}.${key}` : key;
  const own = { path, name: spoken(path) };
  if (outer.holds === "schemaMap")
    return { path, holds: "schema", part: { path, name: `the schema of ${own.name}`, isParameter: true } };
  if (outer.holds === "schema")
    return { path, holds: KEYWORDS.get(key)?.holds, part: STRUCTURE.has(key) ? outer.part : own };
  const field = outer.shape && objectShapeFor(outer.shape, object)?.fields.get(key);
  const triesTool = outer.triesTool && key === "tools";
  const isOptional = field ? !field.required : outer.path === "" || isGap(get(object, key));
  return {
    path,
    shape: outer.shape && !OWN_DATA.has(key) ? shapeBelow(outer.shape, object, key) : undefined,
    holds: outer.shape && SCHEMA_KEYS.has(key) ? "schema" : undefined,
    part: isOptional && !triesTool ? own : outer.part,
    triesTool,
  };
}

export function itemPlace(outer: BodyPath, index: number, item: Value): BodyPath {
  const tool = outer.path === "tools" ? stringAt(item, "name") : undefined;
  const path = `${outer.path}.${tool ?? index}`;
  const shape = outer.shape?.items;
  const name = tool
    ? `the tool ${tool}`
    : isUncertain(item)
      ? `what ${lineOf(item)} adds to ${spoken(outer.path)}`
      : spoken(path);
  return {
    path,
    shape: isGap(item) ? undefined : shape,
    holds: outer.holds === "schemaList" ? "schema" : undefined,
    // The parameters that are surely required stay so.
    part: (shape && !outer.triesTool) || outer.path.endsWith(".required") ? { path, name } : outer.part,
  };
}

/** A path without the steps that tell a person nothing: `find.city.pattern`. */
export function spoken(path: string): string {
  if (/^system(\.0(\.text)?)?$/.test(path)) return "the system prompt";
  return path.replace(/^tools\.(?=\D)|\binput_schema\.properties\.|\bproperties\./g, "");
}

/** Such as `agent.ts:12`. */
export function lineOf(value: Value): string {
  const { source, start } = value.slot ?? value;
  return `${fileNameOf(source.uri)}:${lineNumberAt(source.text, start)}`;
}
