import { at, atKey, flags, quiet, UNKNOWN_SPREAD, UNKNOWN_VALUE } from "../../support/rules";
import { STRING, withParameter, withSchema, withStrictParameter } from "./builders";

const ID = "invalid-schema";
const NUMBER = { type: "number" };
const object = (properties, fields = {}) => ({ type: "object", properties, ...fields });

const REPAIRS = {
  "Python's int": [{ type: at("int") }, { type: "integer" }],
  "upper case": [{ type: at("STRING") }, STRING],
  "a typo": [{ type: at("strng") }, STRING],
  any: [{ type: at("any"), title: "A" }, { title: "A" }],
  "a format as a type": [{ type: at("date") }, { ...STRING, format: "date" }],
  "a list type": [{ type: at("List[str]") }, { type: "array", items: STRING }],
  "a union in one string": [{ type: at("string | null") }, { type: ["string", "null"] }],
  "null for its name": [{ type: at(["string", null]) }, { type: ["string", "null"] }],
  "a repeated type": [{ type: at(["string", "string"]) }, STRING],
  "a class name": [{ type: at("Customer") }, { description: '(type: "Customer")' }],
  "a tuple": [
    { [atKey("items")]: [STRING, NUMBER], additionalItems: false },
    { prefixItems: [STRING, NUMBER], items: false },
  ],
  "one schema in a list": [{ [atKey("items")]: [STRING] }, { items: STRING }],
  "a type name for items": [{ items: at("string") }, { items: STRING }],
  "an exclusive switch": [{ minimum: 0, exclusiveMinimum: at(true) }, { exclusiveMinimum: 0 }],
  "an inclusive switch": [{ maximum: 9, exclusiveMaximum: at(false) }, { maximum: 9 }],
  "a number in quotes": [{ maxLength: at("5") }, { maxLength: 5 }],
  "a step of zero": [{ multipleOf: at(0) }, { description: "(multipleOf: 0)" }],
  "a negative count": [{ minItems: at(-1) }, { description: "(minItems: -1)" }],
  "a boolean in quotes": [{ additionalProperties: at("false") }, { additionalProperties: false }],
  "a null description": [{ ...STRING, description: at(null) }, STRING],
  "a description in parts": [{ description: at(["One.", "Two."]) }, { description: "One. Two." }],
  "one example": [{ examples: at("Oslo") }, { examples: ["Oslo"] }],
  "an enum in one text": [{ enum: at("low|mid, high") }, { enum: ["low", "mid", "high"] }],
  "an enum object": [{ enum: at({ A: "a" }) }, { enum: ["a"] }],
  "an empty union": [{ ...STRING, anyOf: at([]) }, STRING],
  "an id with a fragment": [{ ...STRING, $id: at("#/properties/value") }, STRING],
  "a bare type name": [at("number"), NUMBER],
  "a bare description": [at("The city to look up"), { ...STRING, description: "The city to look up" }],
  "a bare list of values": [at(["low", "high"]), { enum: ["low", "high"] }],
  "a null schema": [at(null), {}],
  "an empty list for properties": [object(at([])), object({})],
  "a list of properties": [object(at([{ name: "a", type: "string" }])), object({ a: STRING })],
  "a repeated required key": [
    object({ a: STRING }, { required: at(["a", "a"]) }),
    object({ a: STRING }, { required: ["a"] }),
  ],
  "one required key": [object({ a: STRING }, { required: at("a") }), object({ a: STRING }, { required: ["a"] })],
  "required one level too deep": [
    object({ a: STRING, [atKey("required")]: ["a"] }),
    object({ a: STRING }, { required: ["a"] }),
  ],
  "a schema wrapped twice": [object({ [atKey("type")]: "object", properties: { a: STRING } }), object({ a: STRING })],
};
for (const [title, [bad, good]] of Object.entries(REPAIRS))
  flags(ID, title, withParameter(bad), { fixed: withParameter(good) });

const flag = (value) => ({ [atKey("required")]: value });
flags(
  ID,
  "required flags at several depths",
  withSchema(object({ a: { ...STRING, ...flag(false) }, b: object({ c: { ...STRING, ...flag(true) } }, flag(true)) })),
  {
    fixed: withSchema(object({ a: STRING, b: object({ c: STRING }, { required: ["c"] }) }, { required: ["b"] })),
    safety: "safe",
  },
);
flags(
  ID,
  "another dialect",
  withSchema(
    object({ a: { [atKey("items")]: [STRING, STRING] } }, { $schema: "http://json-schema.org/draft-07/schema#" }),
  ),
  {
    level: "warning",
  },
);
flags(ID, "a null that the SDK's types allow", withSchema(object({}, { required: at(null) })), { level: "warning" });
flags(ID, "one finding under strict", withStrictParameter({ ...NUMBER, exclusiveMinimum: at(true), minimum: 0 }));
flags(ID, "beside unknown parts", withParameter({ rest: UNKNOWN_SPREAD, description: UNKNOWN_VALUE, type: at("int") }));

quiet(
  "parameters named like keywords",
  withSchema(object({ type: STRING, required: STRING, items: STRING, properties: true })),
);
quiet(
  "data that looks like a bad schema",
  withParameter({ default: { type: "int" }, examples: [{ required: true }], "x-meta": { type: 1 } }),
);
quiet(
  "an older marker, bounds and unknown keywords",
  withSchema(
    object(
      { a: { ...NUMBER, minimum: 0, nullable: true } },
      { $schema: "http://json-schema.org/draft-07/schema#", required: [] },
    ),
  ),
);
quiet(
  "unknown parts",
  withParameter({
    type: [UNKNOWN_VALUE],
    required: [UNKNOWN_VALUE, "a", UNKNOWN_SPREAD],
    anyOf: [UNKNOWN_SPREAD],
    items: UNKNOWN_VALUE,
  }),
);
