import { nameOf } from "../../evaluator/children";
import type { Frame } from "../../evaluator/flow/state";
import type { Sign } from "../../evaluator/integration";
import { type Invocation, resultOf } from "../../evaluator/invocation";
import { expose } from "../../evaluator/operations/escape";
import { moduleOf, type Place } from "../../evaluator/slice/places";
import type { CallNode } from "../../evaluator/syntax";
import { dottedNameOf, keyOf, libraryOf, parentOf } from "../../evaluator/terms/origins";
import { entryAt, MISSING, type Opaque, opaque, type Term } from "../../evaluator/terms/terms";
import { argumentEntry, built, entryIn, type Part } from "../common/building";
import { functionSign } from "../common/call-signs";
import { servesMcp } from "../common/mcp-project";
import { isRawShape, type McpSdk, publishedSchema } from "../common/mcp-schemas";
import { offerTool } from "../common/offers";
import { isText, rootPlaceOf } from "../common/terms";
import { importedSdk, installedSdk, sdkOfSpecifier } from "./packages";

const APP_TOOL = "@modelcontextprotocol/ext-apps/server.registerAppTool";

export const REGISTRATION_SIGNS: Sign[] = [
  {
    text: /\.(?:registerTool|tool)(?:<.*>)?\(\s*[^\s)]/,
    on: "call",
    kind: "request",
    matches({ node }) {
      const { callee, args } = node as CallNode;
      const method = callee.kind === "member" && nameOf(callee);
      return method === "tool" ? args.length >= 2 : method === "registerTool" && args.length === 3;
    },
    language: "typescript",
  },
  functionSign(/registerAppTool/, "request", /^@modelcontextprotocol\/.*\.registerAppTool$/),
];

const servers = new WeakMap<Frame, Map<Term, object>>();

/** `server.registerTool(name, config, handler)`, and `server.tool(name, …, handler)` of the first major version. */
export function register(callee: Opaque, given: Invocation): Term | undefined {
  const isAppTool = dottedNameOf(callee) === APP_TOOL;
  const method = isAppTool ? "registerTool" : keyOf(callee);
  if (method !== "registerTool" && method !== "tool") return undefined;
  const server = isAppTool ? given.args[0]?.term : parentOf(callee);
  const call = isAppTool ? { ...given, args: given.args.slice(1) } : given;
  const { run, scope, span, args } = call;
  const handler = args.at(-1)?.term.kind;
  const sdk = server && args.length >= 2 && (handler === "function" || handler === "unknown") && sdkOf(server, call);
  if (!server || !sdk || (method === "registerTool" && args.length !== 3)) return undefined;
  // Only the SDK's own server is sure to take a name first. Another object's `tool` may be a handler.
  if (args[0]?.term.kind === "object" && !sdkOfSpecifier(libraryOf(server))) return undefined;
  const parts = method === "tool" ? positionalParts(call) : configuredParts(call, sdk);
  for (const { term } of args) expose(run, term);
  const tool = built(run, span, { name: argumentEntry(call, 0), ...parts });
  offerTool(scope, tool, { library: "mcp-server" }, listOf(server, call));
  return resultOf(callee, call);
}

function sdkOf(server: Term, { scope }: Invocation): McpSdk | undefined {
  if (scope.program.language.name !== "typescript") return undefined;
  const library = libraryOf(server);
  if (library !== undefined && !library.startsWith(".")) return sdkOfSpecifier(library);
  const installed = importedSdk(scope) ?? installedSdk(scope);
  return installed && (importedSdk(scope) || servesMcp(scope.run)) ? installed : undefined;
}

/** The tools that are sure to be on the server together. A handler may have removed the one that it registers anew. */
function listOf(server: Term, { run, scope, node }: Invocation): object | undefined {
  const isKept = rootPlaceOf(run, node)?.parent?.node.kind !== "expression";
  const removes = ({ node }: Place): boolean => node.kind === "member" && nameOf(node) === "remove";
  if (isKept && moduleOf(scope.program).places.some(removes)) return undefined;
  const lists = servers.get(run.path.frame) ?? new Map<Term, object>();
  servers.set(run.path.frame, lists.set(server, lists.get(server) ?? {}));
  return lists.get(server);
}

function configuredParts(call: Invocation, sdk: McpSdk): Record<string, Part> {
  const config = call.args[1]?.term;
  const { span } = call;
  const unknown = config?.kind !== "object" || config.content.rest || config.instance ? opaque(span) : undefined;
  const convert = (schema: Term): Term => publishedSchema(call, schema, sdk);
  return {
    description: entryIn(config, "description") ?? unknown,
    input_schema: entryIn(config, "inputSchema", convert) ?? unknown ?? convert(MISSING),
  };
}

/** A description, a shape and annotations may each be left out, so the SDK goes by their types. */
function positionalParts(call: Invocation): Record<string, Part> {
  const between = call.args.slice(1, -1).map(({ term }) => term);
  const [first] = between;
  const hasDescription = first !== undefined && first.kind !== "object";
  const index = hasDescription ? 1 : 0;
  const shape = between[index];
  const description = hasDescription ? argumentEntry(call, 1) : undefined;
  if (shape && isRawShape(shape))
    return { description, input_schema: argumentEntry(call, index + 1, (term) => publishedSchema(call, term, 1)) };
  const isWithout = between.length === 0 || (isText(first) && !shape);
  return {
    description,
    input_schema: entryAt(call.span, isWithout ? publishedSchema(call, MISSING, 1) : opaque(call.span)),
  };
}
