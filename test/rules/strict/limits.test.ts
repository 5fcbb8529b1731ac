import { at, atKey, flags, quiet, request, tool, UNKNOWN_VALUE } from "../../support/rules";
import { closed, STRING, withFormat, withStrictSchema } from "../schemas/builders";

const ID = "strict-limit-exceeded";
const UNION = { type: ["string", "null"] };
const parameters = (length, schema) => Object.fromEntries(Array.from({ length }, (_, index) => [`p${index}`, schema]));
const optional = (properties) => closed(properties, { required: [] });
const strictTools = (length, input_schema) =>
  Array.from({ length }, (_, index) => tool({ name: `t${index}`, input_schema, strict: true }));
const after = (tools, last) => request({ tools: [...tools, tool(last)] });

const twenty = strictTools(20, closed({}));
quiet("20 strict tools", request({ tools: twenty }));
flags(ID, "21 tools", after(twenty, { input_schema: closed({}), [atKey("strict")]: true }), {
  message: "21 strict tools",
  fixed: after(twenty, { input_schema: closed({}) }),
});

const optionals = strictTools(12, optional(parameters(2, STRING)));
quiet("24 optional parameters", request({ tools: optionals }));
flags(
  ID,
  "25 optional parameters",
  after(optionals, { input_schema: closed({ a: optional({ [atKey("b")]: STRING }) }), strict: true }),
  {
    fixed: after(optionals, { input_schema: closed({ a: optional({ b: STRING }) }) }),
  },
);
flags(ID, "the output format counts", {
  ...withFormat(optional(parameters(24, STRING))),
  tools: [tool({ input_schema: optional({ [atKey("a")]: STRING }), strict: true })],
});
quiet(
  "an unknown list of required keys",
  withStrictSchema(closed(parameters(30, STRING), { required: UNKNOWN_VALUE })),
);
quiet(
  "a definition that nothing uses",
  withStrictSchema(closed({}, { $defs: { A: optional(parameters(30, STRING)) } })),
);

const unions = strictTools(16, closed({ a: UNION }));
quiet("16 unions", request({ tools: unions }));
flags(
  ID,
  "17 unions",
  after(unions, {
    input_schema: closed({ [atKey("a")]: { anyOf: [STRING, { type: "null" }] } }, { required: ["a"] }),
    strict: true,
  }),
);

flags("strict-complex-schema", "16 unions in one schema", withStrictSchema(at(closed(parameters(16, UNION)))));
