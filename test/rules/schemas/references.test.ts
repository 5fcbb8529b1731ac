import { at, atKey, flags, quiet, request, tool, UNKNOWN_SPREAD } from "../../support/rules";
import { closed, STRING, withSchema } from "./builders";

const referring = ($ref, $defs = { City: STRING }) => withSchema(closed({ a: { $ref } }, { $defs }));
flags("dangling-ref", "the other container", referring(at("#/definitions/City")), {
  level: "warning",
  fixed: referring("#/$defs/City"),
});
flags("dangling-ref", "a member of Object", referring(at("#/$defs/constructor")), { level: "warning" });
flags("dangling-ref", "under strict", withSchema(closed({ a: { $ref: at("#/$defs/A") } }), { strict: true }));
quiet("escaped pointers", referring("#/$defs/a~1b%20c", { "a/b c": STRING }));
quiet("definitions that are partly unknown", referring("#/$defs/Town", { rest: UNKNOWN_SPREAD }));
quiet("recursion without strict", referring("#"));

const callableBy = (caller, $ref) =>
  request({
    tools: [
      { type: "code_execution_20260120", name: "code_execution" },
      tool({ input_schema: closed({ a: { $ref } }), allowed_callers: [caller] }),
    ],
  });
flags("recursive-programmatic-schema", "a cycle", callableBy("code_execution_20260120", at("#")), {
  fixed: callableBy("direct", "#"),
});

const requiring = (name, fields = {}) =>
  withSchema({ type: "object", properties: { city: STRING }, required: [name], ...fields });
flags("undeclared-required-key", "a typo", requiring(at("City")), { fixes: { Change: requiring("city") } });
quiet("keys that a pattern declares", requiring("x_1", { patternProperties: { "^x_": STRING } }), {
  without: ["undeclared-required-key"],
});

flags("tool-field-in-schema", "strict", withSchema(closed({}, { [atKey("strict")]: true })), {
  fixes: { Move: withSchema(closed({}), { strict: true }) },
});
