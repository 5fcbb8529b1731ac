import type { ValidateFunction } from "ajv";

/** Checks a value against the JSON Schema 2020-12 meta-schema. The build writes the code. */
declare const validateMetaSchema: ValidateFunction;
export default validateMetaSchema;
