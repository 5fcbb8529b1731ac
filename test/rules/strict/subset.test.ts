import { at, atKey, flags, quiet, UNKNOWN_SPREAD, UNKNOWN_VALUE } from "../../support/rules";
import { closed, STRING, withFormat, withSchema, withStrictParameter, withStrictSchema } from "../schemas/builders";

const INTEGER = { type: "integer" };
const LIST = { type: "array", items: STRING };
const repairs = (id, title, bad, good, options = {}) =>
  flags(id, title, withStrictParameter(bad), { fixed: withStrictParameter(good), ...options });
const WARNING = { level: "warning" };

const OPEN = "strict-open-object";
const { additionalProperties: _, ...open } = closed({ a: STRING });
repairs(
  OPEN,
  "in a list",
  { type: "array", items: at(open) },
  { type: "array", items: closed({ a: STRING }) },
  { safety: "safe" },
);
repairs(OPEN, "set to true", { ...open, additionalProperties: at(true) }, closed({ a: STRING }), { safety: "unsafe" });
flags(OPEN, "an output format", withFormat(at(open)), { fixed: withFormat(closed({ a: STRING })) });
flags(
  OPEN,
  "a map turns strict off",
  withStrictParameter({ type: "object", additionalProperties: at({ minimum: 1 }) }),
  {
    fixed: withSchema(closed({ value: { type: "object", additionalProperties: { minimum: 1 } } })),
  },
);
flags(OPEN, "newer schema rules", { ...withStrictSchema(at(open)), model: "claude-opus-5-6" }, WARNING);
flags(OPEN, "an unknown model", { ...withStrictSchema(at(open)), model: UNKNOWN_VALUE }, WARNING);
quiet("a spread that may close the object", withStrictSchema({ ...open, rest: UNKNOWN_SPREAD }));
quiet("strict that is off", withSchema(open, { strict: false }));
quiet("strict that is unknown", withSchema(open, { strict: UNKNOWN_VALUE }));

const KEYWORD = "strict-unsupported-keyword";
repairs(
  KEYWORD,
  "bounds",
  { ...INTEGER, description: "Days.", [atKey("minimum")]: 1, [atKey("maximum")]: 9 },
  { ...INTEGER, description: "Days. (minimum: 1, maximum: 9)" },
);
repairs(
  KEYWORD,
  "list limits",
  { ...LIST, minItems: at(2), [atKey("uniqueItems")]: true },
  { ...LIST, minItems: 1, description: "(minItems: 2, uniqueItems: true)" },
);
repairs(
  KEYWORD,
  "a length",
  { ...STRING, [atKey("maxLength")]: 5 },
  { ...STRING, description: "(maxLength: 5)" },
  WARNING,
);
repairs(KEYWORD, "url", { ...STRING, format: at("url") }, { ...STRING, format: "uri" });
repairs(
  KEYWORD,
  "another format",
  { ...INTEGER, format: at("int32") },
  { ...INTEGER, description: '(format: "int32")' },
);
repairs(KEYWORD, "oneOf", { [atKey("oneOf")]: [STRING, INTEGER] }, { anyOf: [STRING, INTEGER] });
repairs(
  KEYWORD,
  "nothing inside not",
  { ...INTEGER, [atKey("not")]: { minimum: 1 } },
  { ...INTEGER, description: '(not: {"minimum":1})' },
);
repairs(KEYWORD, "a list in an enum", { ...LIST, enum: at([["a"]]) }, { ...LIST, description: '(enum: [["a"]])' });
flags(KEYWORD, "a tuple", withStrictParameter({ type: "array", [atKey("prefixItems")]: [STRING] }));
flags(
  KEYWORD,
  "a keyword of another type",
  withStrictParameter({ ...LIST, [atKey("additionalProperties")]: false }),
  WARNING,
);
flags(
  KEYWORD,
  "a bound that may be undefined",
  withStrictParameter({ ...INTEGER, [atKey("minimum")]: UNKNOWN_VALUE }),
  { ...WARNING, safety: "unsafe" },
);

const NONSTANDARD = "strict-nonstandard-keyword";
const nullable = { ...STRING, [atKey("nullable")]: true };
repairs(NONSTANDARD, "nullable", nullable, { type: ["string", "null"] }, WARNING);
flags(NONSTANDARD, "nullable on 5.6", { ...withStrictParameter(nullable), model: "claude-sonnet-5-6" });
repairs(NONSTANDARD, "a typo", { ...STRING, [atKey("descripton")]: "A." }, { ...STRING, description: "A." }, WARNING);
repairs(
  NONSTANDARD,
  "an extension",
  { ...STRING, [atKey("x-unit")]: "km" },
  { ...STRING, description: '(x-unit: "km")' },
  WARNING,
);

const PATTERN = "strict-unsupported-keyword";
for (const pattern of ["^(?!x)", "(?<=a)b", "\\bword", "(a)\\1"])
  repairs(
    PATTERN,
    pattern,
    { ...STRING, pattern: at(pattern) },
    { ...STRING, description: `(pattern: ${JSON.stringify(pattern)})` },
  );
for (const pattern of ["a{1,5000}", "[a-"])
  flags(PATTERN, pattern, withStrictParameter({ ...STRING, pattern: at(pattern) }), WARNING);
for (const pattern of ["^\\d{3}-[(?=]\\\\b\\(?!$", "(?i)^(?:a|b)\\_(?P<n>c)$"])
  quiet(`the pattern ${pattern}`, withStrictParameter({ ...STRING, pattern }));

const UNTYPED = "strict-untyped-schema";
repairs(UNTYPED, "an empty schema", at({}), STRING);
repairs(UNTYPED, "true", at(true), STRING);
repairs(UNTYPED, "an implied object", at({ properties: { a: STRING }, required: ["a"] }), closed({ a: STRING }));

const CLASH = "strict-combinator-clash";
repairs(
  CLASH,
  "a type beside anyOf",
  { [atKey("type")]: "string", anyOf: [{ format: "date" }, { format: "time" }] },
  {
    anyOf: [
      { ...STRING, format: "date" },
      { ...STRING, format: "time" },
    ],
  },
);
flags(
  CLASH,
  "a reference among several parts",
  withStrictSchema(
    closed({ a: { allOf: [{ [atKey("$ref")]: "#/$defs/A" }, { enum: ["x"] }] } }, { $defs: { A: STRING } }),
  ),
  {
    fixed: withStrictSchema(closed({ a: { ...STRING, enum: ["x"] } }, { $defs: { A: STRING } })),
  },
);
repairs(
  CLASH,
  "a discriminator",
  { anyOf: [STRING, INTEGER], [atKey("discriminator")]: {} },
  { anyOf: [STRING, INTEGER] },
);
const union = { anyOf: [{ $ref: "#/$defs/A" }, INTEGER] };
flags(CLASH, "definitions beside a union", withFormat({ ...union, [atKey("$defs")]: { A: STRING } }), {
  fixed: withFormat(closed({ value: union }, { $defs: { A: STRING } })),
});
flags(CLASH, "parts of different types", withStrictParameter({ [atKey("allOf")]: [STRING, INTEGER] }));

const ENUM = "strict-enum-type-mismatch";
repairs(
  ENUM,
  "a list of types",
  { type: at(["string", "null"]), enum: ["a", null] },
  { enum: ["a", null] },
  { safety: "safe" },
);
repairs(ENUM, "a stray value", { ...STRING, enum: ["a", at(null)] }, { enum: ["a", null] }, WARNING);
repairs(ENUM, "no values", { ...STRING, enum: at([]) }, STRING, WARNING);

const REF = "strict-unsupported-ref";
const tree = ($ref) =>
  closed(
    { a: { $ref: "#/$defs/A" } },
    { $defs: { A: closed({ b: { $ref: "#/$defs/B" } }), B: { type: "array", items: { $ref } } } },
  );
flags(REF, "mutual recursion", withStrictSchema(tree(at("#/$defs/A"))), { fixed: withSchema(tree("#/$defs/A")) });
flags(REF, "another property", withStrictSchema(closed({ a: STRING, b: { $ref: at("#/properties/a") } })), {
  fixed: withStrictSchema(closed({ a: STRING, b: STRING })),
});
flags(REF, "another document", withStrictParameter({ $ref: at("city.json") }));

quiet(
  "all that strict mode supports",
  withStrictSchema(
    closed(
      {
        both: { allOf: [STRING, { enum: ["a", "b"] }] },
        either: { anyOf: [closed({ kind: { const: "a" } }), { type: "null" }], title: "Either", default: null },
        first: { $ref: "#/definitions/Day" },
        last: { allOf: [{ $ref: "#/definitions/Day" }], description: "The last day." },
        list: { ...LIST, minItems: 1 },
        maybe: { type: ["string", "null"] },
        minimum: { ...INTEGER, enum: [1, 2] },
      },
      {
        required: ["both"],
        definitions: { Day: { ...STRING, format: "date" } },
        $schema: "https://json-schema.org/draft/2020-12/schema",
      },
    ),
  ),
);

const PITFALL = "strict-schema-pitfall";
flags(PITFALL, "an empty object", withStrictParameter(at(closed({}))));
flags(PITFALL, "letter case", withStrictParameter({ enum: ["mb", at("MB")] }));
flags(PITFALL, "order", withStrictSchema(closed({ [atKey("a")]: STRING, b: STRING }, { required: ["b"] })));
quiet("a tool without parameters", withStrictSchema(closed({})), { without: [PITFALL] });

const UNSUPPORTED = "strict-unsupported-keyword";
const objectWith = (fields) => withStrictParameter({ ...closed({ a: STRING }), ...fields });
flags(UNSUPPORTED, "a comment on an object", objectWith({ [atKey("$comment")]: "From the form." }));
quiet("a comment on a string", withStrictParameter({ ...STRING, $comment: "From the form." }));
flags(UNSUPPORTED, "a condition, once", objectWith({ [atKey("if")]: { required: ["a"] }, else: { required: [] } }));
flags(
  UNSUPPORTED,
  "a condition on a string",
  withStrictParameter({ ...STRING, [atKey("if")]: { const: "a" } }),
  WARNING,
);
flags("strict-nonstandard-keyword", "an extension on an object", objectWith({ [atKey("x-order")]: 1 }));
flags(
  "strict-combinator-clash",
  "allOf beside properties",
  withStrictParameter({ [atKey("properties")]: { a: STRING }, allOf: [closed({ b: STRING })] }),
);
flags(
  KEYWORD,
  "a keyword with no refusal on record",
  withStrictParameter({ ...closed({ a: STRING }), [atKey("dependentSchemas")]: { a: { required: ["a"] } } }),
  WARNING,
);
