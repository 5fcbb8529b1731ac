import { fieldShape, type ObjectShape, objectShapeFor, type Shape, shapeOfRole } from "../../catalog/request-shape";
import { KEYWORDS } from "../../catalog/schema-keywords";
import type { Request } from "../../request/request";
import { applyingSchemas } from "../../request/schema/refs";
import type { Tool } from "../../request/tools";
import { flagAt, get, isKnown, isSet, itemsOf, propertyOf, stringAt } from "../../values/access";
import type { Value } from "../../values/value";
import type { Cursor } from "./place";

/** What belongs at one place of a request. */
export type Expectation = Wire | InSchema | InKeyword | InInput;

/** Something that the API defines. */
interface Wire {
  kind: "wire";
  shape: Shape;
}

/** One of the user's JSON Schemas, or a part of it that is a schema itself. */
export interface InSchema {
  kind: "schema";
  root: Value;
  strict: boolean;
  /** A tool's schema, and not an output format. */
  ofTool: boolean;
}

/** The value of a keyword of `schema`, or an item of that value. */
export interface InKeyword {
  kind: "keyword";
  keyword: string;
  schema: Value;
  within: InSchema;
}

/** Data that has to fit one of `schemas`: a call's input or an example, or a part of it. */
export interface InInput {
  kind: "input" | "examples";
  root: Value;
  schemas: Value[];
}

/** What belongs at the end of the first `depth` steps. */
export function expectationAt({ request, steps }: Cursor, depth: number): Expectation | undefined {
  let expected: Expectation | undefined = { kind: "wire", shape: shapeOfRole(request.subject.role) };
  let container = request.root;
  for (const { key, value } of steps.slice(0, depth)) {
    expected &&= below(expected, container, key, request);
    container = value;
  }
  return expected;
}

/** The branch that an object takes. While it is being typed it is open, and then a tag that is not written is left out. */
export function writtenShape(shape: Shape, object: Value): ObjectShape | undefined {
  return shape.tagKey && !propertyOf(object, shape.tagKey) ? shape.untagged : objectShapeFor(shape, object);
}

export function toolNamed({ tools }: Request, name: string | undefined): Tool | undefined {
  return name === undefined ? undefined : tools.find((tool) => tool.name === name);
}

function below(
  expected: Expectation,
  container: Value,
  key: string | number,
  request: Request,
): Expectation | undefined {
  switch (expected.kind) {
    case "wire":
      return belowWire(expected.shape, container, key, request);
    case "schema":
      return typeof key === "string" ? belowSchema(expected, container, key) : undefined;
    case "keyword":
      return belowKeyword(expected, key);
    case "examples":
      return typeof key === "number" ? { ...expected, kind: "input" } : undefined;
    case "input":
      return { ...expected, schemas: expected.schemas.flatMap((schema) => belowInput(expected.root, schema, key)) };
  }
}

function belowWire(shape: Shape, container: Value, key: string | number, request: Request): Expectation | undefined {
  if (typeof key === "number") return shape.items && { kind: "wire", shape: shape.items };
  const object = writtenShape(shape, container);
  switch (`${object?.name}.${key}`) {
    case "Tool.input_schema":
      return { kind: "schema", root: get(container, key), strict: flagAt(container, "strict") === true, ofTool: true };
    case "JSONOutputFormat.schema":
      return { kind: "schema", root: get(container, key), strict: true, ofTool: false };
    case "Tool.input_examples":
      return inputOf("examples", container);
    case "ToolUseBlockParam.input": {
      const isMember = isSet(get(container, "toolset_name"));
      const tool = isMember ? undefined : toolNamed(request, stringAt(container, "name"));
      return tool && inputOf("input", tool.value);
    }
  }
  const field = object ? fieldShape(object, key) : sharedField(shape, key);
  return field && { kind: "wire", shape: field };
}

/** Before the tag is written, a key means what it means in the first branch that has it. */
function sharedField({ objects }: Shape, key: string): Shape | undefined {
  return objects.find((object) => object.fields.has(key))?.fields.get(key)?.shape;
}

function inputOf(kind: InInput["kind"], tool: Value): InInput {
  const root = get(tool, "input_schema");
  return { kind, root, schemas: applyingSchemas(root, root) };
}

function belowSchema(within: InSchema, schema: Value, keyword: string): Expectation {
  const isSchema = KEYWORDS.get(keyword)?.holds === "schema" && get(schema, keyword).kind === "object";
  return isSchema ? within : { kind: "keyword", keyword, schema, within };
}

function belowKeyword(expected: InKeyword, key: string | number): Expectation | undefined {
  const holds = KEYWORDS.get(expected.keyword)?.holds;
  if (typeof key === "string") return holds === "schemaMap" ? expected.within : undefined;
  return holds === "schemaList" ? expected.within : expected;
}

function belowInput(root: Value, schema: Value, key: string | number): Value[] {
  const listed =
    typeof key === "string" ? get(get(schema, "properties"), key) : itemsOf(get(schema, "prefixItems"))[key];
  const others = get(schema, typeof key === "string" ? "additionalProperties" : "items");
  return applyingSchemas(root, listed && isKnown(listed) ? listed : others);
}
