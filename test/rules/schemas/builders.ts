import { request, tool } from "../../support/rules";

export const STRING = { type: "string" };

export const withSchema = (input_schema, fields = {}) => request({ tools: [tool({ input_schema, ...fields })] });
export const withParameter = (value) => withSchema({ type: "object", properties: { value } });

/** An object that strict mode accepts, with every property required. */
export const closed = (properties, fields = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...fields,
});
export const withStrictSchema = (schema) => withSchema(schema, { strict: true });
export const withStrictParameter = (value) => withStrictSchema(closed({ value }));
export const withFormat = (schema) => request({ output_config: { format: { type: "json_schema", schema } } });
