import { nameOf } from "../../evaluator/children";
import type { Run } from "../../evaluator/run";
import type { Module, Place } from "../../evaluator/slice/places";
import { libraryOf } from "../../evaluator/terms/origins";
import type { Term } from "../../evaluator/terms/terms";
import { servesMcp } from "../common/mcp-project";
import { imports } from "../common/project";

export const MCP_PACKAGES = /^(mcp|fastmcp)(_types)?(\.|$)/;
/** Their agents have a decorator of the same name. */
const AGENT_PACKAGES = /^(pydantic_ai|agents|strands|smolagents|crewai|langchain\w*|claude_agent_sdk)(\.|$)/;

/** Whether the file belongs to a project that makes an MCP server, and has nothing to do with agents itself. */
export function isOfServer(run: Run, module: Module): boolean {
  return imports(module, MCP_PACKAGES) || (!imports(module, AGENT_PACKAGES) && servesMcp(run));
}

/** The package whose class made a server, directly or as the base of the project's own. */
export function packageOf(server: Term | undefined): string | undefined {
  if (server?.kind === "object") return packageOf(server.instance?.of ?? server.blueprint?.base);
  return MCP_PACKAGES.exec(libraryOf(server) ?? "")?.[1];
}

/** A server often comes as a parameter, or from a factory. Then its name is all that tells it from an agent. */
export function isNamedLikeServer(run: Run, { node, scope }: Place): boolean {
  const name = nameOf(node) ?? "";
  return /mcp|server/i.test(name) || (!/agent|toolset/i.test(name) && isOfServer(run, scope.unit.module));
}
