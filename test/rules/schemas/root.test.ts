import {
  assistant,
  at,
  atKey,
  flags,
  quiet,
  request,
  tool,
  toolResult,
  toolUse,
  UNKNOWN_SPREAD,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";
import { closed, STRING, withFormat, withParameter, withSchema } from "./builders";

const properties = { a: STRING, b: STRING };
const OBJECT = { type: "object", properties };

const ROOT = "schema-root-not-object";
for (const type of ["OBJECT", "dict", ["object", "null"], null])
  flags(ROOT, `the type ${type}`, withSchema({ type: at(type), properties }), {
    fixed: withSchema(OBJECT),
    safety: "safe",
  });
flags(ROOT, "no type", withSchema(at({ properties })), { fixed: withSchema(OBJECT) });
flags(ROOT, "empty", withSchema(at({})), { fixed: withSchema({ type: "object" }) });
flags(ROOT, "a list", withSchema({ type: at("array"), items: STRING }), {
  fixed: withSchema({ type: "object", properties: { value: { type: "array", items: STRING } }, required: ["value"] }),
});
flags(ROOT, "parameters without a wrapper", withSchema(at({ title: STRING, type: STRING })), {
  fixed: withSchema({ type: "object", properties: { title: STRING, type: STRING } }),
});
flags(ROOT, "a reference", withSchema({ [atKey("$ref")]: "#/$defs/A", $defs: { A: OBJECT } }), {
  fixed: withSchema({ ...OBJECT, $defs: { A: OBJECT } }),
});
flags(ROOT, "a loop of references", withSchema({ [atKey("$ref")]: "#/$defs/A", $defs: { A: { $ref: "#/$defs/A" } } }));
quiet("a type and nothing else", withSchema({ type: "object" }));
quiet("a spread that may bring the type", withSchema({ rest: UNKNOWN_SPREAD, properties }));
quiet("an unknown type", withSchema({ type: UNKNOWN_VALUE }));
quiet("an output format that is a list", withFormat({ type: "array", items: STRING }));

const COMBINATOR = "schema-root-combinator";
flags(
  COMBINATOR,
  "one of two keys",
  withSchema({ ...OBJECT, [atKey("anyOf")]: [{ required: ["a"] }, { required: ["b"] }] }),
  {
    fixed: withSchema({ ...OBJECT, description: "Give at least one of: a; b." }),
  },
);
flags(
  COMBINATOR,
  "a tagged union without a type",
  withSchema({
    [atKey("oneOf")]: [closed({ kind: { const: "x" }, a: STRING }), closed({ kind: { const: "y" }, b: STRING })],
  }),
  {
    fixed: withSchema({
      type: "object",
      properties: { kind: { anyOf: [{ const: "x" }, { const: "y" }] }, ...properties },
      required: ["kind"],
      description: "Give exactly one of: kind = x and a; kind = y and b.",
    }),
  },
);
flags(
  COMBINATOR,
  "parts",
  withSchema({ [atKey("allOf")]: [{ properties: { a: STRING } }, { properties: { b: STRING } }] }),
  {
    fixed: withSchema(OBJECT),
  },
);
flags(COMBINATOR, "conditions", withSchema({ ...OBJECT, [atKey("oneOf")]: [{ not: { required: ["a"] } }] }), {
  fixed: withSchema({ ...OBJECT, description: '(oneOf: [{"not":{"required":["a"]}}])' }),
});
flags(
  COMBINATOR,
  "in a strict tool",
  withSchema(closed(properties, { [atKey("oneOf")]: [{ required: ["a"] }] }), { strict: true }),
);
quiet("a nested union", withParameter({ oneOf: [STRING, { type: "null" }] }));

const keyed = (defined, key) =>
  request({
    tools: [
      tool({
        input_schema: { type: "object", properties: { [defined]: STRING }, required: [key] },
        input_examples: [{ [key]: "x" }],
      }),
    ],
    messages: [user("Go."), assistant([toolUse({ input: { [key]: "x" } })]), user([toolResult()])],
  });
for (const [key, fixed] of [
  ["$filter", "filter"],
  ["ids[]", "ids"],
  ["page[size]", "page_size"],
  ["都市", "parameter"],
  ["", "parameter"],
  ["k".repeat(65), "k".repeat(64)],
])
  flags("invalid-property-key", `the key "${key}"`, keyed(atKey(key), key), { fixed: keyed(fixed, fixed) });
quiet("a dot in a key, and any nested key", withSchema(closed({ "a.b": closed({ "c d": STRING }) })));

const renamed = { type: "object", properties: { ids: STRING } };
flags(
  "invalid-property-key",
  "with a required flag",
  withSchema({ type: "object", properties: { [atKey("ids[]")]: { ...STRING, required: true } } }),
  {
    also: ["invalid-schema"],
    fixed: withSchema({ ...renamed, required: ["ids"] }),
  },
);
flags(
  "invalid-property-key",
  "required by a branch",
  withSchema({ type: "object", properties: { [atKey("ids[]")]: STRING }, allOf: [{ required: ["ids[]"] }] }),
  {
    also: [COMBINATOR],
    fixed: withSchema({ ...renamed, required: ["ids"] }),
  },
);
