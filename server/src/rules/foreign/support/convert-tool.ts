import { objectShapeNamed } from "../../../catalog/request-shape";
import { get, isGap, propertyOf, stringAt } from "../../../values/access";
import { type DraftObject, type Edit, insert, keep, remove, rename, replace, set, unset } from "../../../values/edit";
import type { ObjectValue, Property, Value } from "../../../values/value";
import { EMPTY_INPUT_SCHEMA, firstField, keepFirstField } from "../../common/drafts";
import { CONVERSE, GEMINI, MCP, OPENAI } from "./spellings";

export interface ToolConversion {
  origin: string;
  /** The field that gives it away. */
  at: Property;
  edits: () => Edit[];
}

const WRAPPERS = new Map([
  ["function", OPENAI],
  ["toolSpec", CONVERSE],
  ["functionDeclarations", GEMINI],
  ["function_declarations", GEMINI],
]);
const SCHEMA_KEYS = ["input_schema", "parameters", "inputSchema", "parametersJsonSchema"];
const MCP_EXTRAS = ["title", "annotations", "outputSchema", "_meta", "execution", "icons"];

/** Undefined for a tool that is not recognisably another API's. `list` is the array that holds it. */
export function convertTool(tool: ObjectValue, list: Value): ToolConversion | undefined {
  const type = stringAt(tool, "type") === "function" ? propertyOf(tool, "type") : undefined;
  // A program may keep its handler under `function`.
  const wrapper = tool.properties.find(({ key, value }) => WRAPPERS.has(key) && (type || value.kind !== "unknown"));
  if (wrapper) {
    const origin = WRAPPERS.get(wrapper.key) ?? OPENAI;
    return { origin, at: type ?? wrapper, edits: () => unwrapEdits(tool, wrapper.value, list) };
  }
  if (type) return { origin: OPENAI, at: type, edits: () => flatEdits(tool, ["type"]) };
  const schema = propertyOf(tool, "inputSchema");
  if (!schema || !MCP_EXTRAS.some((key) => propertyOf(tool, key))) return undefined;
  return { origin: MCP, at: schema, edits: () => flatEdits(tool, MCP_EXTRAS) };
}

/** Claude's tool for a `{name, description, parameters}` definition. */
export function toolDraft(definition: Value): DraftObject | undefined {
  const name = keepFirstField(definition, "name");
  if (definition.kind !== "object" || definition.open || !name) return undefined;
  const written = firstField(definition, ...SCHEMA_KEYS);
  const schema = written && (firstField(written, "json") ?? written);
  return {
    name,
    description: keepFirstField(definition, "description"),
    input_schema: schema ? keep(schema) : EMPTY_INPUT_SCHEMA,
    strict: keepFirstField(definition, "strict"),
  };
}

function unwrapEdits(tool: ObjectValue, wrapped: Value, list: Value): Edit[] {
  const drafts = (wrapped.kind === "array" ? wrapped.items : [wrapped]).map(toolDraft);
  if (tool.open || !drafts.every((draft) => draft !== undefined)) return [];
  if (drafts.length !== 1)
    return list.kind === "array" && !list.derived ? [insert(list, drafts, tool), remove(tool)] : [];
  const { fields } = objectShapeNamed("Tool");
  const own = tool.properties.filter(({ key, value }) => key !== "type" && fields.has(key) && !isGap(value));
  return [replace(tool, { ...drafts[0], ...Object.fromEntries(own.map(({ key, value }) => [key, keep(value)])) })];
}

function flatEdits(tool: ObjectValue, extras: string[]): Edit[] {
  const edits = extras.filter((key) => propertyOf(tool, key)).map((key) => unset(tool, key));
  const schema = SCHEMA_KEYS.map((key) => propertyOf(tool, key)).find(Boolean);
  if (schema && schema.key !== "input_schema") return [...edits, rename(schema, "input_schema")];
  return get(tool, "input_schema").kind === "absent"
    ? [...edits, set(tool, "input_schema", EMPTY_INPUT_SCHEMA)]
    : edits;
}
