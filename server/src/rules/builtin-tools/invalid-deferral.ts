import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";
import { flagAt, get } from "../../values/access";
import { DOCS, requests, WEATHER_TOOL } from "../common/examples";
import { removeField } from "../common/fixes";
import { familyOf } from "../common/tools";
import type { Fault, Rule } from "../rule";

const MAX_DEFERRED_TOOLS = 10_000;
const INLINE_TOOLS_BETA = "inline-tools-2026-09-15";
const DEFERRED = { ...WEATHER_TOOL, defer_loading: true };
const SEARCH = { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" };

export const invalidDeferral: Rule = {
  id: "invalid-deferral",
  level: "error",
  summary: "Every tool is deferred, the search tool is, or too many are.",
  why: `The model finds deferred tools through one that is loaded, usually a tool search. At most 10,000 can be deferred.

A deferred search tool beside a loaded tool is a hint. So is a wholly deferred list under \`${INLINE_TOOLS_BETA}\`,
where a system message can add tools later.`,
  apiErrors: ["At least one tool must have defer_loading=false. All tools cannot be deferred."],
  source: `${DOCS}/agents-and-tools/tool-use/tool-search-tool`,
  example: requests({ tools: [DEFERRED] }, { tools: [SEARCH, DEFERRED] }),
  subject(request, report) {
    const { tools, complete } = request.toolList;
    const deferred = tools.filter(({ value }) => flagAt(value, "defer_loading"));
    const [first] = deferred;
    if (!first) return;
    const excess = deferred[MAX_DEFERRED_TOOLS];
    if (excess)
      report({
        at: get(excess.value, "defer_loading"),
        message: `${deferred.length} tools are deferred. The limit is ${MAX_DEFERRED_TOOLS}.`,
      });
    const search = deferred.find((tool) => familyOf(tool) === "tool_search");
    if (complete && deferred.length === tools.length) {
      const message =
        "Every tool is deferred, so the model can find none of them. Load at least one, such as a tool search.";
      report({ ...loadFault(search ?? first, message), level: mayAddToolsLater(request) ? "hint" : "error" });
    } else if (search)
      report({
        ...loadFault(search, "The model cannot search with a tool that is deferred itself. Load it."),
        level: "hint",
      });
  },
};

function loadFault({ value }: Tool, message: string): Fault {
  return {
    at: get(value, "defer_loading"),
    message,
    fixes: () => [removeField(value, "defer_loading", "unsafe", "so that this tool is loaded")],
  };
}

function mayAddToolsLater({ target, conversation }: Request): boolean {
  if (target.betas) return target.betas.includes(INLINE_TOOLS_BETA);
  return conversation.messages.some(({ blocks }) => blocks.some(({ type }) => type === "tool_addition"));
}
