import { at, atKey, flags, quiet, UNKNOWN_VALUE } from "../../support/rules";
import { closed, STRING, withSchema } from "../schemas/builders";

const SCHEMA = closed(
  {
    city: STRING,
    days: { type: "integer", maximum: 14 },
    unit: { enum: ["celsius", "kelvin"] },
    code: { ...STRING, pattern: "^\\w+$" },
  },
  { required: ["city"] },
);
const examples = (...input_examples) => withSchema(SCHEMA, { input_examples });
const OSLO = { city: "Oslo" };
const ID = "invalid-input-example";

flags(ID, "a missing key", examples(OSLO, at({ days: 2 })), {
  message: 'lacks the required key "city"',
  fixes: { Remove: examples(OSLO) },
});
flags(ID, "a number in quotes", examples({ ...OSLO, days: at("3") }), { fixed: examples({ ...OSLO, days: 3 }) });
flags(ID, "an enum value in the wrong case", examples({ ...OSLO, unit: at("Celsius") }), {
  fixed: examples({ ...OSLO, unit: "celsius" }),
});
flags(ID, "a misspelt key", examples({ ...OSLO, [atKey("dais")]: 3 }), { fixed: examples({ ...OSLO, days: 3 }) });
flags(ID, "out of range", examples(OSLO, { ...OSLO, days: at(30) }), { message: "<= 14", fixed: examples(OSLO) });
flags(ID, "a pattern that other engines may pass", examples({ ...OSLO, code: at("Zürich") }), { level: "warning" });
flags(
  ID,
  "a union in a list is one finding",
  withSchema(closed({ ids: { type: "array", items: { anyOf: [STRING, { type: "integer" }] } } }), {
    input_examples: [{ ids: [1, at(true)] }],
  }),
);
flags(
  ID,
  "a catastrophic pattern",
  withSchema(closed({ a: { pattern: "^(a+)+$" } }), { input_examples: [at({ a: `${"a".repeat(60)}!` })] }),
  { level: "hint" },
);

quiet("fitting examples", examples(OSLO, { ...OSLO, days: 3, unit: "kelvin" }));
quiet("an example that is partly unknown", examples({ city: UNKNOWN_VALUE }));
quiet("a schema that is partly unknown", withSchema(closed({ city: UNKNOWN_VALUE }), { input_examples: [OSLO] }));
