import { fitsType } from "../../request/schema/schema";
import { get, isUnset, itemsOf, stringAt } from "../../values/access";
import type { ObjectValue, Value } from "../../values/value";
import { exampleTool, withTools } from "../common/tool-examples";
import type { Fault, Rule } from "../rule";
import { isClosed } from "../schemas/support/rewrites";
import { quote } from "../wording";

const withCall = (input: Record<string, string>) => ({
  ...withTools(exampleTool()),
  messages: [
    { role: "user", content: "Is it raining in Oslo?" },
    { role: "assistant", content: [{ type: "tool_use", id: "toolu_01", name: "get_weather", input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_01", content: "Light rain, 9 °C" }] },
  ],
});

export const outdatedCallInput: Rule = {
  id: "outdated-call-input",
  level: "hint",
  summary: "A call in the conversation does not fit its tool's current schema.",
  why: `The API accepts it, but the model tends to copy its earlier calls. This is a quick look at the top level only:
required keys, undeclared keys in a closed schema, and types. There is one hint for each tool.`,
  example: { bad: withCall({ town: "Oslo" }), good: withCall({ city: "Oslo" }) },
  subject({ schemas, conversation: { messages } }, report) {
    if (schemas.length === 0 || messages.length < 2) return;
    const unreported = new Map(schemas.map(({ tool, root }) => [tool?.name, root]));
    for (const { role, blocks } of messages) {
      if (role !== "assistant") continue;
      for (const { type, value } of blocks) {
        const name = type === "tool_use" ? stringAt(value, "name") : undefined;
        const schema = name === undefined ? undefined : unreported.get(name);
        const input = get(value, "input");
        const fault = schema && input.kind === "object" ? misfit(input, schema) : undefined;
        if (!fault || !isUnset(get(value, "toolset_name"))) continue;
        report({
          at: fault.at,
          message: `${fault.message} The model may copy this call, so update it to fit the schema.`,
        });
        unreported.delete(name);
      }
    }
  },
};

function misfit(input: ObjectValue, schema: Value): Fault | undefined {
  for (const key of itemsOf(get(schema, "required")))
    if (key.kind === "string" && get(input, key.value).kind === "absent")
      return { at: input, message: `The tool requires ${quote(key.value)}.` };
  const parameters = get(schema, "properties");
  for (const entry of input.properties) {
    const parameter = get(parameters, entry.key);
    if (parameter.kind === "absent" && isClosed(schema) && get(schema, "patternProperties").kind === "absent")
      return { at: entry, message: `The tool has no parameter ${quote(entry.key)}.` };
    if (!fitsType(entry.value, parameter))
      return { at: entry.value, message: `${quote(entry.key)} has another type in the tool's schema.` };
  }
  return undefined;
}
