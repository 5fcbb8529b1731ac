import { perObject } from "../../common/lazy";
import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import type { McpSdk } from "../common/mcp-schemas";
import { hasString, imports, projectHas, type Trait } from "../common/project";

export const MCP_PACKAGES = /^@modelcontextprotocol\//;

const SERVER_PACKAGES: Record<McpSdk, string> = { 1: "@modelcontextprotocol/sdk", 2: "@modelcontextprotocol/server" };
const SERVER_IMPORT =
  /@modelcontextprotocol\/(?:sdk\/)?server|^(?:fastmcp|xmcp|mcp-(?:handler|framework|lite|use\/server)|@[\w-]+\/mcp-(?:adapter|nest|ts-core))(?:\.|$)/;
/** A client imports the same package, and any project may have it installed for another one. */
const SERVER: Trait = {
  text: /@modelcontextprotocol\/(?:sdk\/)?server|["']tools\/list["']|["'](?:fastmcp|xmcp|mcp-(?:handler|framework|lite|use\/server)|@[\w-]+\/mcp-(?:adapter|nest|ts-core))["']/,
  isIn: (module) => imports(module, SERVER_IMPORT) || hasString(module, /^tools\/list$/),
};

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

/** Whether some file of the project makes an MCP server. */
export const servesMcp = perObject((run: Run): boolean => projectHas(run, SERVER));
