import modelsSchema from "../../../schemas/models.schema.json";
import { CURRENT_API_VERSION, OLD_API_VERSION } from "../catalog/versions";
import { ALL_RULE_PAGES } from "../rules/pages";
import type { JsonObject } from "../values/value";

/** The JSON Schema of toolcheck.json. It checks the file, and is published as schemas/toolcheck.schema.json. */
export function configSchema(): JsonObject {
  const globs = { type: "array", items: { type: "string", minLength: 1 } };
  const levels = ALL_RULE_PAGES.map(({ id, summary }) => [id, { description: summary, $ref: "#/$defs/level" }]);
  const perFile = {
    rules: { $ref: "#/$defs/rules" },
    model: { description: "The model to assume where the text does not decide it.", type: "string" },
    apiVersion: {
      description: "The anthropic-version to assume where the code sets none.",
      enum: [CURRENT_API_VERSION, OLD_API_VERSION],
    },
  };
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Toolcheck configuration",
    allowComments: true,
    allowTrailingCommas: true,
    type: "object",
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      ...perFile,
      ignore: { description: "Globs of files and folders to leave unchecked, relative to this file.", ...globs },
      overrides: {
        description: "Settings for some files. A later entry wins over an earlier one.",
        type: "array",
        items: {
          type: "object",
          required: ["files"],
          additionalProperties: false,
          properties: { files: { description: "Globs, relative to this file.", ...globs }, ...perFile },
        },
      },
      models: {
        description: "New models, and changes to known ones, by id.",
        type: "object",
        additionalProperties: { $ref: "#/$defs/row" },
      },
    },
    $defs: {
      level: { enum: ["error", "warning", "hint", "off"] },
      rules: {
        description: "The level of each rule's findings.",
        type: "object",
        additionalProperties: false,
        properties: Object.fromEntries(levels),
      },
      ...(modelsSchema.$defs as JsonObject),
    },
  };
}
