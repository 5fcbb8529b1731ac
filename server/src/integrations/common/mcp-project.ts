import { perObject } from "../../common/lazy";
import type { Run } from "../../evaluator/run";
import { hasString, imports, projectHas, type Trait } from "./project";
import { isPython } from "./terms";

const SERVER_IMPORT =
  /@modelcontextprotocol\/(?:sdk\/)?server|^(?:fastmcp|xmcp|mcp-(?:handler|framework|lite|use\/server)|@[\w-]+\/mcp-(?:adapter|nest|ts-core))(?:\.|$)/;
/** Any other framework has MCP in its package's name, and gives what makes a server or a tool. */
const MAKER_IMPORT = /^(?:@\w[\w-]*\/)?[\w-]*mcp[\w/-]*\.(?:(?:create|define)(?:mcp)?(?:server|tool)|mcpserver)$/i;
/** A client imports the same package, and any project may have it installed for another one. */
const IN_TYPESCRIPT: Trait = {
  text: /@modelcontextprotocol\/(?:sdk\/)?server|["']tools\/list["']|["'](?:fastmcp|xmcp|mcp-(?:handler|framework|lite|use\/server)|@[\w-]+\/mcp-(?:adapter|nest|ts-core))["']|from ["'](?:@[\w-]+\/)?[\w-]*mcp/,
  isIn: (module) =>
    imports(module, SERVER_IMPORT) || imports(module, MAKER_IMPORT) || hasString(module, /^tools\/list$/),
};
const IN_PYTHON: Trait = {
  text: /\b(?:from|import) (?:mcp\.server|fastmcp)\b|\bfrom mcp import [^\n]*[sS]erver/,
  isIn: (module) => imports(module, /^(fastmcp\b|mcp\.\w*[sS]erver)/),
};

/** Whether some file of the project makes an MCP server in the checked file's language. */
export const servesMcp = perObject((run: Run): boolean => projectHas(run, isPython(run) ? IN_PYTHON : IN_TYPESCRIPT));
