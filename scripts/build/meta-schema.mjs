import { mkdirSync, writeFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";

/** Compiling the meta-schema takes 60 ms, so it is done here and not at every start. */
export function generateMetaSchema() {
  const ajv = new Ajv2020({ allErrors: true, messages: false, code: { source: true } });
  const validate = ajv.getSchema("https://json-schema.org/draft/2020-12/schema");
  mkdirSync("server/src/generated", { recursive: true });
  writeFileSync("server/src/generated/meta-schema.js", standalone(ajv, validate));
}
