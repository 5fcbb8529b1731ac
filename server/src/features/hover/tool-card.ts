import { objectDoc } from "../../catalog/field-docs";
import { shapeOfRole } from "../../catalog/request-shape";
import { shortened } from "../../common/text";
import type { Block } from "../../request/conversation";
import { pointerKeys } from "../../request/schema/refs";
import { requiredKeysOf, typesOf } from "../../request/schema/schema";
import type { Tool } from "../../request/tools";
import { get, isKnown, itemsOf, propertiesOf, stringAt } from "../../values/access";
import { toPartialJson } from "../../values/json";
import type { Value } from "../../values/value";
import { codeBlock, escapeMarkdown, LONGEST_TEXT, paragraphs } from "./markdown";

const DEEPEST_TYPE = 3;
const LONGEST_LINE = 80;
const MOST_MEMBERS = 30;
const UNKNOWN_TEXT = "…";

/** A tool's signature and description, as Markdown. */
export function toolCard(tool: Tool): string {
  const schema = get(tool.value, "input_schema");
  const builtIn = tool.type !== "custom" && shapeOfRole("tool").tagged.get(tool.type ?? "");
  if (builtIn) return paragraphs(codeBlock(`${tool.name}: ${tool.type}`, "text"), objectDoc(builtIn));
  const parameters = membersOf(schema, 1);
  const inline = `${tool.name}(${parameters.join(", ")})`;
  const signature = inline.length <= LONGEST_LINE ? inline : `${tool.name}(\n  ${parameters.join(",\n  ")}\n)`;
  const description = escapeMarkdown(stringAt(tool.value, "description") ?? "");
  return paragraphs(codeBlock(signature, "typescript"), description, tool.strict && "Strict.");
}

/** A call with its arguments, as Markdown. */
export function callCard(call: Block): string {
  const input = toPartialJson(get(call.value, "input"), () => UNKNOWN_TEXT);
  return codeBlock(
    `${calledName(call) ?? UNKNOWN_TEXT}(${shortened(JSON.stringify(input, null, 2) ?? "", LONGEST_TEXT)})`,
    "typescript",
  );
}

/** The tool's name, behind that of its toolset or MCP server. */
export function calledName({ value }: Block): string | undefined {
  const name = stringAt(value, "name");
  const owner = stringAt(value, "toolset_name") ?? stringAt(value, "server_name");
  return name !== undefined && owner !== undefined ? `${owner}.${name}` : name;
}

/** What a schema allows, in TypeScript's notation. */
export function typeText(schema: Value, depth = 1): string {
  const ref = stringAt(schema, "$ref");
  if (ref !== undefined) return pointerKeys(ref).at(-1) ?? ref;
  if (depth > DEEPEST_TYPE) return UNKNOWN_TEXT;
  const literals = [...itemsOf(get(schema, "enum")), get(schema, "const")].filter(isKnown);
  const branches = [...itemsOf(get(schema, "anyOf")), ...itemsOf(get(schema, "oneOf"))].filter(isKnown);
  const options =
    literals.length > 0
      ? limited(literals, (literal) => JSON.stringify(toPartialJson(literal, () => UNKNOWN_TEXT)))
      : [
          ...limited(branches, (branch) => typeText(branch, depth + 1)),
          ...typesOf(schema).map((type) => namedTypeText(type, schema, depth)),
        ];
  return shortened(options.join(" | "), LONGEST_TEXT) || "unknown";
}

function namedTypeText(type: string, schema: Value, depth: number): string {
  if (type === "array") {
    const item = typeText(get(schema, "items"), depth + 1);
    return item.includes(" | ") ? `(${item})[]` : `${item}[]`;
  }
  const members = type === "object" && depth < DEEPEST_TYPE ? membersOf(schema, depth + 1) : [];
  return members.length > 0 ? `{ ${members.join(", ")} }` : type;
}

function membersOf(schema: Value, depth: number): string[] {
  if (schema.kind !== "object") return [UNKNOWN_TEXT];
  const required = new Set(requiredKeysOf(schema));
  return limited(
    propertiesOf(get(schema, "properties")),
    ({ key, value }) => `${key}${required.has(key) ? "" : "?"}: ${typeText(value, depth)}`,
  );
}

function limited<T>(items: T[], show: (item: T) => string): string[] {
  const shown = items.slice(0, MOST_MEMBERS).map(show);
  return items.length > MOST_MEMBERS ? [...shown, UNKNOWN_TEXT] : shown;
}
