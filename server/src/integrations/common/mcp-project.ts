import { perObject } from "../../common/lazy";
import type { Run } from "../../evaluator/run";
import { hasString, imports, projectHas, type Trait } from "./project";

const SERVER_IMPORT =
  /@modelcontextprotocol\/(?:sdk\/)?server|^(?:fastmcp|xmcp|mcp-(?:handler|framework|lite|use\/server)|@[\w-]+\/mcp-(?:adapter|nest|ts-core))(?:\.|$)/;
/** A client imports the same package, and any project may have it installed for another one. */
const SERVER: Trait = {
  text: /@modelcontextprotocol\/(?:sdk\/)?server|["']tools\/list["']|["'](?:fastmcp|xmcp|mcp-(?:handler|framework|lite|use\/server)|@[\w-]+\/mcp-(?:adapter|nest|ts-core))["']/,
  isIn: (module) => imports(module, SERVER_IMPORT) || hasString(module, /^tools\/list$/),
};

/** Whether some file of the project makes an MCP server in TypeScript. */
export const servesMcp = perObject((run: Run): boolean => projectHas(run, SERVER));
