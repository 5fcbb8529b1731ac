// Regenerates schemas/request.json from the installed SDK's beta types: structure only, without its descriptions.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { createGenerator } from "ts-json-schema-generator";

const FRACTION = { type: "number", minimum: 0, maximum: 1 };
const OBJECT = { type: "object" };
const STRINGS = { type: "array", items: { type: "string" } };
const DIRECT_ONLY = { type: "array", items: { const: "direct", type: "string" } };

/**
 * Where the wire differs from the SDK's types: fields to add or replace, by definition.
 * `x-only` marks a field that only an SDK call (as a header) or only a Bedrock or Vertex body takes.
 */
const WIRE_FIELDS = {
  Request: {
    temperature: FRACTION,
    top_p: FRACTION,
    top_k: { type: "integer", minimum: 0 },
    anthropic_version: { type: "string", "x-only": "cloud" },
    anthropic_beta: { ...STRINGS, "x-only": "cloud" },
    betas: { ...STRINGS, "x-only": "sdk" },
    user_profile_id: { type: "string", "x-only": "sdk" },
    workspace_id: { type: "string", "x-only": "sdk" },
  },
  Tool: { input_schema: OBJECT },
  ToolUseBlockParam: { input: OBJECT },
  ServerToolUseBlockParam: { input: OBJECT },
  MCPToolUseBlockParam: { input: OBJECT },
  BrowserToolset20260801: { allowed_callers: DIRECT_ONLY },
  ComputerToolset20260801: { allowed_callers: DIRECT_ONLY },
  WaitTool20261101: { max_wait_seconds: { type: "number" } },
};

/** Bounds that types cannot state, by field name. */
const BOUNDS = new Map([
  ["max_tokens", { minimum: 0 }],
  ["max_uses", { minimum: 1 }],
  ["max_characters", { minimum: 1 }],
  ["max_content_tokens", { minimum: 1 }],
  ["display_width_px", { minimum: 1 }],
  ["display_height_px", { minimum: 1 }],
  ["display_number", { minimum: 0 }],
  ["document_index", { minimum: 0 }],
  ["server_timeout_minutes", { minimum: 15, maximum: 60 }],
]);

/** Definitions that the wire fields leave without a user. */
const UNUSED = ["AnthropicBeta", "Tool.InputSchema"];

export function requestSchema() {
  const types = createRequire(import.meta.url)
    .resolve("@anthropic-ai/sdk/resources/beta/messages/messages")
    .replace(/\.js$/, ".d.ts");
  const generator = createGenerator({ path: types, skipTypeCheck: true, jsDoc: "none" });
  const text = JSON.stringify(generator.createSchema("MessageCreateParamsBase"))
    .replaceAll("MessageCreateParamsBase", "Request")
    .replace(/(["/])Beta(?=[A-Z])/g, "$1")
    .replaceAll('"number"', '"integer"');
  const schema = JSON.parse(text, (key, value) => (BOUNDS.has(key) ? { ...value, ...BOUNDS.get(key) } : value));
  for (const [name, fields] of Object.entries(WIRE_FIELDS)) Object.assign(schema.definitions[name].properties, fields);
  for (const name of UNUSED) delete schema.definitions[name];
  // The model table knows the ids.
  schema.definitions.Model = { type: "string" };
  return schema;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL("../schemas/request.json", import.meta.url), `${JSON.stringify(requestSchema(), null, 1)}\n`);
