import type { Scope } from "../../evaluator/scope";
import type { McpSdk } from "../common/mcp-schemas";

export const MCP_PACKAGES = /^@modelcontextprotocol\//;

const SERVER_PACKAGES: Record<McpSdk, string> = { 1: "@modelcontextprotocol/sdk", 2: "@modelcontextprotocol/server" };

export function sdkOfSpecifier(specifier: string | undefined): McpSdk | undefined {
  return ([1, 2] as const).find((sdk) => `${specifier}/`.startsWith(`${SERVER_PACKAGES[sdk]}/`));
}

/** By the file's imports. */
export function importedSdk({ program }: Scope): McpSdk | undefined {
  const sdks = program.imports.map(sdkOfSpecifier);
  return ([2, 1] as const).find((sdk) => sdks.includes(sdk));
}

/** By the project's packages. Where it has both, the second leaves more unknown. */
export function installedSdk({ run, program }: Scope): McpSdk | undefined {
  return ([2, 1] as const).find((sdk) => run.question.packageVersion("npm", SERVER_PACKAGES[sdk], program.source.uri));
}
