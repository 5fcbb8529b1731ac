import { followRefs } from "../../request/schema/refs";
import { sampleOf } from "../../request/schema/sample";
import { typesOf } from "../../request/schema/schema";
import { type InputProblem, validateInput } from "../../request/schema/validate-input";
import { get, getPath, itemsOf, propertiesOf, propertyOf, stringAt, textsIn, UNKNOWN } from "../../values/access";
import { remove, rename, replace, set } from "../../values/edit";
import { toJson } from "../../values/json";
import type { JsonObject, ObjectValue, Value } from "../../values/value";
import { DEFINE_TOOLS_DOCS, exampleTool, withTools } from "../common/tool-examples";
import type { Fault, Fix, Rule } from "../rule";
import { coerce } from "../schemas/support/coerce";
import { nearMiss, quote } from "../wording";

const MOST_PROBLEMS_PER_EXAMPLE = 5;
const UNCHECKED =
  "The examples from here on were not checked: the schema is invalid, refers to another document or takes too long.";

export const invalidInputExample: Rule = {
  id: "invalid-input-example",
  level: "error",
  summary: "An entry of `input_examples` does not fit the tool's `input_schema`.",
  why: `The API validates each example against the schema. Examples are checked here when they and the schema are wholly
known. A \`pattern\` that fails on text outside ASCII is a warning, as regular expression engines disagree there.
A hint says so when an example could not be checked.`,
  source: DEFINE_TOOLS_DOCS,
  example: {
    bad: withTools(exampleTool({ input_examples: [{ town: "Oslo" }] })),
    good: withTools(exampleTool({ input_examples: [{ city: "Oslo" }] })),
  },
  schema({ root, tool }, _request, report) {
    const examples = tool && get(tool.value, "input_examples");
    if (examples?.kind !== "array" || stringAt(root, "type") !== "object") return;
    const schema = toJson(root) as JsonObject | undefined;
    for (const example of examples.items) {
      const input = toJson(example);
      if (!schema || input === undefined || example.kind !== "object") continue;
      const problems = validateInput(schema, input);
      if (!problems) return report({ at: example, level: "hint", message: UNCHECKED });
      for (const problem of problems.slice(0, MOST_PROBLEMS_PER_EXAMPLE)) report(faultOf(problem, example, root));
    }
  },
};

function faultOf(problem: InputProblem, example: ObjectValue, root: Value): Fault {
  let [value, schema]: [Value, Value] = [example, root];
  for (const key of problem.path) {
    schema = followRefs(root, value.kind === "array" ? get(schema, "items") : getPath(schema, "properties", key));
    value = value.kind === "array" ? (itemsOf(value)[Number(key)] ?? UNKNOWN) : get(value, key);
  }
  const engineMatters = problem.keyword === "pattern" && value.kind === "string" && /\P{ASCII}/u.test(value.value);
  return {
    at: (problem.key !== undefined && propertyOf(value, problem.key)) || value,
    level: engineMatters ? "warning" : "error",
    message: `This example does not fit input_schema. ${problem.message}.`,
    fixes: () => [
      ...(problem.key === undefined ? valueFixes(value, schema) : keyFixes(problem.key, value, schema, root)),
      { title: "Remove this example", safety: "unsafe", edits: [remove(example)] },
    ],
  };
}

function keyFixes(key: string, object: Value, schema: Value, root: Value): Fix[] {
  if (object.kind !== "object") return [];
  const declared = get(schema, "properties");
  const unused = propertiesOf(declared).flatMap((entry) => (propertyOf(object, entry.key) ? [] : [entry.key]));
  for (const stray of object.properties) {
    const meant = propertyOf(declared, stray.key) ? undefined : nearMiss(stray.key, unused);
    if (meant !== undefined && (key === meant || key === stray.key))
      return [
        { title: `Rename ${quote(stray.key)} to ${quote(meant)}`, safety: "unsafe", edits: [rename(stray, meant)] },
      ];
  }
  const extra = propertyOf(object, key);
  if (extra) return [{ title: `Remove ${quote(key)} from the example`, safety: "unsafe", edits: [remove(extra)] }];
  const edits = [set(object, key, sampleOf(root, get(declared, key)))];
  return [{ title: `Add ${quote(key)} with a placeholder value`, safety: "unsafe", edits }];
}

function valueFixes(value: Value, schema: Value): Fix[] {
  const options = textsIn(get(schema, "enum"));
  const meant =
    value.kind === "string" && options.length > 0 ? nearMiss(value.value, options) : coerce(value, typesOf(schema)[0]);
  if (meant === undefined) return [];
  return [{ title: `Change to ${JSON.stringify(meant)}`, safety: "unsafe", edits: [replace(value, meant)] }];
}
