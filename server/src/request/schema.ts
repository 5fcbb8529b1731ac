import { get, getPath } from "../values/access";
import type { Value } from "../values/value";
import type { Tool } from "./tools";

/** A JSON Schema of the user's: a tool's `input_schema`, or an output format. */
export interface Schema {
  root: Value;
  /** The strict subset surely applies. */
  strict: boolean;
  /** Undefined for an output format. */
  tool: Tool | undefined;
}

export function schemasOf(tools: Tool[], body: Value): Schema[] {
  const schemas: Schema[] = tools
    .filter((tool) => tool.type === "custom")
    .map((tool) => ({ root: get(tool.value, "input_schema"), strict: tool.strict === true, tool }));
  for (const root of [getPath(body, "output_config", "format", "schema"), getPath(body, "output_format", "schema")])
    schemas.push({ root, strict: true, tool: undefined });
  return schemas.filter(({ root }) => root.kind === "object");
}
