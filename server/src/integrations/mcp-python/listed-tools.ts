import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import type { Invocation } from "../../evaluator/invocation";
import type { Scope } from "../../evaluator/scope";
import type { Place } from "../../evaluator/slice/places";
import type { ObjectNode } from "../../evaluator/syntax";
import { dottedNameOf } from "../../evaluator/terms/origins";
import { fieldOf, isWiped, type Opaque, type Term, textOf } from "../../evaluator/terms/terms";
import type { Via } from "../../values/reading";
import { functionSign } from "../common/call-signs";
import { offerAlone } from "../common/lone-tools";
import { listedTool, offerListing } from "../common/mcp-listing";
import { entryNamed, isKeywords } from "../common/shapes";

const TOOL = /^mcp(_types)?(\.types)?\.Tool(\.model_validate)?$/;
const RESULT = /^mcp(_types)?(\.types)?\.ListToolsResult$/;
const TOOL_TEXT = /\binput(?:S|_s)chema\s*=|\bTool(?:\(\s*(?:\*\*|name\s*=)|\.model_validate\()/;

/** The tools of a low-level server: `types.Tool(…)`, dictionaries of that shape, and what the list handler returns. */
export const LISTED_TOOL_SIGNS: Sign[] = [
  functionSign(TOOL_TEXT, "definition", TOOL),
  functionSign(/\bListToolsResult\(/, "definition", RESULT),
  {
    text: /["']inputSchema["']\s*:/,
    on: "object",
    kind: "definition",
    matches: (place) =>
      ["name", "description", "inputSchema"].every((key) => entryNamed(place.node as ObjectNode, key)) &&
      !isKeywords(place),
    define(term, _node, scope) {
      // Bedrock Converse has the same keys, with the schema under `json`.
      const schema = fieldOf(term, "inputSchema");
      if (textOf(fieldOf(schema, "type")) || fieldOf(schema, "properties")) offerDefinition(scope, term);
    },
  },
  ...(["typed", "list"] as const).map(
    (on): Sign => ({
      text: /@[\w.]+\.list_tools\(/,
      on,
      kind: "definition",
      matches: isAnswerOfHandler,
      define: (term, _node, scope) => offerListing(scope, term),
    }),
  ),
];

/** A `Tool` stays its keywords, so that code which reads or changes its fields is followed. */
export function constructTool(callee: Opaque, { scope, args, keywords }: Invocation): Term | undefined {
  const name = dottedNameOf(callee) ?? "";
  const tools = RESULT.test(name) ? fieldOf(keywords, "tools") : undefined;
  if (tools) offerListing(scope, tools);
  const tool = TOOL.test(name) ? (keywords ?? args[0]?.term) : undefined;
  if (tool?.kind !== "object") return tools && keywords;
  offerDefinition(scope, tool);
  return tool;
}

function offerDefinition(scope: Scope, entry: Term): void {
  const words = fieldOf(entry, "input_schema") && { input_schema: "input_schema" };
  const via: Via = { library: "mcp-list", unlisted: true, words };
  const tool = (): Term => listedTool(scope.run, entry);
  const isKept = (): boolean => !isWiped(entry) && !isWiped(fieldOf(entry, "inputSchema") ?? entry);
  offerAlone(scope, tool(), via, () => (isKept() ? tool() : undefined));
}

/** The function under `@server.list_tools()` returns it. */
function isAnswerOfHandler({ parent, scope }: Place): boolean {
  const decorator = parent?.node.kind === "return" ? scope.unit.place?.parent?.node : undefined;
  return (
    decorator?.kind === "call" && decorator.callee.kind === "call" && nameOf(decorator.callee.callee) === "list_tools"
  );
}
