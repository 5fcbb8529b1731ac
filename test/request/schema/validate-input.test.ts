import { expect, it } from "vitest";
import { validateInput } from "../../../server/src/request/schema/validate-input";

const messages = (schema, input) => validateInput(schema, input)?.map(({ message }) => message);
const holding = (a, fields = {}) => ({ type: "object", properties: { a }, ...fields });

it("names each problem with its path", () => {
  const schema = holding({ type: "array", items: { enum: ["x"] } }, { required: ["b"], additionalProperties: false });
  expect(messages(schema, { a: ["x", "y"], c: 1 })).toEqual([
    'The input lacks the required key "b"',
    'The input has the undeclared key "c"',
    '"a.1" must be one of ["x"]',
  ]);
});

it("takes schemas that trip ajv's defaults", () => {
  const odd = { $schema: "http://json-schema.org/draft-07/schema#", $id: "same", id: "old", $async: true };
  expect(messages(holding({ pattern: "^\\_$" }, odd), { a: "_" })).toEqual([]);
  expect(messages(holding({ $ref: "#" }, odd), { a: 1 })).toEqual(['"a" must be object']);
  expect(messages(holding({ multipleOf: 0.1, format: "color" }), { a: 0.3 })).toEqual([]);
  expect(messages({ required: ["constructor"] }, {})).toHaveLength(1);
});

it("cannot tell for remote, invalid or endless schemas", () => {
  for (const schema of [holding({ $ref: "http://127.0.0.1:1/a.json" }), holding({ type: "int" }), { $ref: "#" }])
    expect(validateInput(schema, { a: 1 })).toBeUndefined();
});

it("gives up on a catastrophic pattern, and still works afterwards", () => {
  const schema = holding({ pattern: "^(a+)+$" });
  expect(validateInput(schema, { a: `${"a".repeat(60)}!` })).toBeUndefined();
  expect(validateInput(schema, { a: "aaa" })).toEqual([]);
});

it("gives up on references that double 40 times", () => {
  const next = (level) => ({ $ref: `#/$defs/${level + 1}` });
  const levels = Array.from({ length: 40 }, (_, level) => ({ allOf: [next(level), next(level)] }));
  expect(validateInput({ $ref: "#/$defs/0", $defs: { ...[...levels, { type: "object" }] } }, {})).toBeUndefined();
});

it("names no key when a schema requires something that is not one", () => {
  expect(validateInput({ type: "object", required: [{ a: 1 }] }, {})).toMatchObject([
    { keyword: "required", key: undefined },
  ]);
});
