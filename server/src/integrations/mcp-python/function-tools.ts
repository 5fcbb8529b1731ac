import { nameOf } from "../../evaluator/children";
import type { Invocation } from "../../evaluator/invocation";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside } from "../../evaluator/slice/places";
import { dottedNameOf, keyOf, libraryOf, parentOf } from "../../evaluator/terms/origins";
import { contentsOf } from "../../evaluator/terms/provenance";
import { fieldOf, isNullish, type Opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { offerTool } from "../common/offers";
import { type Decoration, decorating, decoratorSign, functionTool, partsOf } from "../pydantic/decorators";
import type { SignatureOptions } from "../pydantic/schemas";
import { isNamedLikeServer, packageOf } from "./servers";

const METHODS = /^(add_)?tool$/;
/** They make a tool that belongs to no server yet. */
const FUNCTIONS = /^(mcp|fastmcp)\.[\w.]*(Tool\.from_function|tools\.tool)$/;
const TEXT =
  /@[\w.]+\.tool\b|\.add_tool\(|\.tool\(\s*(?:\)|\w+\s*[=,).])|\bfrom\s+(?:mcp\.server\.\w+|fastmcp)\.tools\b/;

const OF_MCP: SignatureOptions = { injected: /^Context$/, untyped: "string" };
export const OF_FASTMCP: SignatureOptions = {
  injected: /^(Context|Depends|Progress|Current\w+|TokenClaim)$/,
  readsNotes: true,
};

export const FUNCTION_TOOL_SIGN = decoratorSign(
  TEXT,
  ({ node, scope }) =>
    (node.kind === "member" && METHODS.test(nameOf(node) ?? "")) || FUNCTIONS.test(dottedNameAt(node, scope) ?? ""),
);

/** `@server.tool`, `server.add_tool(function)` and `Tool.from_function(function)`. */
export function registerFunction(callee: Opaque, call: Invocation): Term | undefined {
  return decorating(
    callee,
    call,
    (maker) => FUNCTIONS.test(dottedNameOf(maker) ?? "") || isMethodOfServer(maker, call),
    (decoration) => offer(call, decoration),
  );
}

function isMethodOfServer(maker: Term, { run, node }: Invocation): boolean {
  const server = parentOf(maker);
  if (!METHODS.test(keyOf(maker) ?? "") || !node) return false;
  if (packageOf(server)) return true;
  const place = run.slice.rootsAt(node)?.find(({ sign }) => sign === FUNCTION_TOOL_SIGN)?.place;
  const method = node.callee.kind === "call" ? node.callee.callee : node.callee;
  if (!place || method.kind !== "member" || server?.kind !== "unknown") return false;
  // What an installed package makes is that package's, whatever it is called.
  const library = libraryOf(server);
  if (library !== undefined && !/^\.|mcp|server/i.test(library)) return false;
  return isNamedLikeServer(run, inside(place, method.object));
}

function offer(call: Invocation, decoration: Decoration): Term {
  const { maker, subject, keywords, definition } = decoration;
  const server = parentOf(maker);
  const [first] = decoration.args;
  const given = first && !isNullish(first) ? first : undefined;
  if (!definition && !given && !fieldOf(keywords, "name")) return subject;
  const own = partsOf(call, decoration, optionsOf(packageOf(server), decoration));
  const tool = functionTool(call, decoration, own, given && { name: given });
  // Versions of one tool share its name. A subclass's instances cannot be told apart.
  const optional = fieldOf(keywords, "version") ? true : undefined;
  const isListed = server?.kind === "unknown" && !FUNCTIONS.test(dottedNameOf(maker) ?? "") && !optional;
  offerTool(call.scope, tool, { library: "fastmcp", optional }, isListed ? server : undefined);
  return subject;
}

function optionsOf(library: string | undefined, { keywords }: Decoration): SignatureOptions {
  if (library === "mcp") return OF_MCP;
  const names = fieldOf(keywords, "exclude_args");
  const excluded = names ? contentsOf(names).flatMap((name) => textOf(name) ?? []) : [];
  return { ...OF_FASTMCP, excluded, closes: library === "fastmcp" };
}
