import type { Request } from "../../request/request";
import { toolReferences } from "../../request/tool-references";
import type { Tool } from "../../request/tools";
import { get, getPath, isGap, itemsOf, propertyOf, stringsIn } from "../../values/access";
import { type Edit, rename, replace } from "../../values/edit";
import type { Property } from "../../values/value";
import type { Rule } from "../rule";
import { CITY, withParameters } from "../tools/examples";
import { nameFault, nameGiver, PROPERTY_KEY } from "../tools/names";
import { quote } from "../wording";

export const invalidPropertyKey: Rule = {
  id: "invalid-property-key",
  level: "error",
  summary: "A parameter's name is empty, too long, or has a character that the API does not allow.",
  why: `A top-level key of \`properties\` has 1 to 64 ASCII letters, digits, underscores, dots and hyphens. Names copied from
query strings, such as \`$filter\` and \`ids[]\`, are refused. Nested keys are free.

The fix also renames the key in \`required\`, in the examples and in past calls. Code that reads it is yours to update.`,
  apiErrors: ["Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'"],
  source: "https://code.claude.com/docs/en/mcp#tools-with-invalid-input-schemas",
  example: { bad: withParameters({ "filter[city]": CITY }), good: withParameters({ filter_city: CITY }) },
  schema({ root, tool }, request, report) {
    const parameters = get(root, "properties");
    if (!tool || parameters.kind !== "object") return;
    let giveName: ((name: string) => string) | undefined;
    for (const parameter of parameters.properties) {
      const { key, value } = parameter;
      if (PROPERTY_KEY.valid.test(key) || isGap(value)) continue;
      giveName ??= nameGiver(
        PROPERTY_KEY,
        parameters.properties.map((each) => each.key),
      );
      const wanted = giveName(key);
      const title = `Rename the parameter to ${quote(wanted)} (code that reads it must use the new name)`;
      report({
        at: parameter,
        message: `The parameter name ${quote(key)} ${nameFault(key, PROPERTY_KEY)}. Use a name such as ${quote(wanted)}.`,
        fixes: () => [{ title, safety: "unsafe", edits: renameEdits(parameter, wanted, tool, request) }],
      });
    }
  },
};

function renameEdits(parameter: Property, to: string, tool: Tool, request: Request): Edit[] {
  const calls = toolReferences(request).filter(({ kind, name }) => kind === "call" && name.value === tool.name);
  const inputs = [...itemsOf(get(tool.value, "input_examples")), ...calls.map(({ holder }) => get(holder, "input"))];
  const entries = new Set([parameter, ...inputs.flatMap((input) => propertyOf(input, parameter.key) ?? [])]);
  const required = stringsIn(getPath(tool.value, "input_schema", "required")).filter(
    ({ value }) => value === parameter.key,
  );
  return [...[...entries].map((entry) => rename(entry, to)), ...required.map((name) => replace(name, to))];
}
