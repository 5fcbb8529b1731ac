import type { Integration } from "../../evaluator/integration";
import { resultOf } from "../../evaluator/invocation";
import { isJsonSchemaWrapper } from "../common/mcp-schemas";
import { listing } from "./listing";
import { MCP_PACKAGES } from "./packages";
import { REGISTRATION_SIGNS, register } from "./registration";

/** MCP servers in TypeScript, and list handlers in any language. */
export const mcp: Integration = {
  skipsTests: true,
  packages: MCP_PACKAGES,
  words: /modelcontextprotocol|tools\/list/,
  signs: [...REGISTRATION_SIGNS, listing],
  call: (callee, call) => (isJsonSchemaWrapper(callee) ? resultOf(callee, call) : register(callee, call)),
};
