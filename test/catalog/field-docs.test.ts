import Ajv from "ajv";
import { expect, test } from "vitest";
import docs from "../../schemas/field-docs.json";
import schema from "../../schemas/field-docs.schema.json";
import { fieldDoc, objectDoc } from "../../server/src/catalog/field-docs";
import { allObjectShapes, objectShapeNamed, shapeOfRole } from "../../server/src/catalog/request-shape";

const undated = (name) => name.replace(/_?\d{8}$/, "");

test("the descriptions fit their JSON Schema", () => {
  const validate = new Ajv().compile(schema);
  validate(docs);
  expect(validate.errors).toBeNull();
});

test("every description names a real object and field", () => {
  const real = allObjectShapes().flatMap(({ name, fields }) => [
    undated(name),
    ...[...fields.keys()].flatMap((key) => [key, `${undated(name)}.${key}`]),
  ]);
  const described = Object.entries(docs.objects).flatMap(([name, object]) => [
    name,
    ...Object.keys(object.fields ?? {}).map((key) => `${name}.${key}`),
  ]);
  expect([...described, ...Object.keys(docs.sharedFields)].filter((name) => !real.includes(name))).toEqual([]);
});

test("the request, its messages, tools and common blocks are described in full", () => {
  const request = objectShapeNamed("Request");
  const tagged = [
    ...shapeOfRole("tool").objects,
    ...shapeOfRole("message").objects,
    ...["tool_choice", "thinking"].flatMap((key) => request.fields.get(key).shape.objects),
    ...["Text", "Image", "Thinking", "ToolUse", "ToolResult"].map((name) => objectShapeNamed(`${name}BlockParam`)),
  ];
  const bare = [request, objectShapeNamed("OutputConfig"), ...tagged].flatMap((object) =>
    [...object.fields.keys()].filter((key) => !fieldDoc(object, key)).map((key) => `${object.name}.${key}`),
  );
  expect([...bare, ...tagged.filter((object) => !objectDoc(object)).map(({ name }) => name)]).toEqual([]);
});

test("a key of Object.prototype has no description", () => {
  expect(fieldDoc(objectShapeNamed("Request"), "constructor")).toBeUndefined();
});
