import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import { fieldOf, leavesOf, mapLeaves, opaque, type Term } from "../../evaluator/terms/terms";
import type { Via } from "../../values/reading";
import type { Span } from "../../values/value";
import { built, entryIn } from "./building";
import { offerTool, offerTools } from "./offers";
import { isAltered, samplesIn } from "./snapshot";
import { isPython } from "./terms";

/** Records the `tools` of an answer to MCP's `tools/list`. */
export function offerListing(scope: Scope, tools: Term, via: Via = { library: "mcp-list" }, at?: Span): void {
  const { run } = scope;
  for (const list of leavesOf(tools)) {
    const items = list.kind === "array" ? list.content : [];
    const converted = items.map((item) => ({
      ...item,
      term: item.term.kind === "unknown" ? bare(item.term) : listedTool(run, item.term),
    }));
    if (items.length > 0) offerTools(scope, run.derivedList(at ?? list, converted), via);
  }
  for (const sample of samplesIn(tools))
    if (fieldOf(sample, "inputSchema") && !isAltered(run, sample)) offerTool(scope, listedTool(run, sample), via);
}

/** An entry of that list in the API's shape. Titles, annotations and `outputSchema` never reach the model. */
export function listedTool(run: Run, entry: Term): Term {
  return mapLeaves(entry, entry, (tool) => {
    if (tool.kind === "absent") return tool;
    if (tool.kind !== "object" || tool.instance) return bare(tool);
    run.usage.taken.add(tool, true);
    const part = (...keys: string[]) => entryIn(tool, keys) ?? (tool.content.rest && opaque(tool));
    return built(run, tool, {
      name: part("name"),
      description: part("description"),
      // Python's `Tool` takes both spellings from its second version on.
      input_schema: isPython(run) ? part("inputSchema", "input_schema") : part("inputSchema"),
    });
  });
}

/** An unknown without the objects that it may be, which are not in the API's shape. */
function bare(term: Term): Term {
  return { ...opaque(term), gap: term.kind === "unknown" && term.gap };
}
