import type { Request } from "../../request/request";
import { flagAt, propertyOf } from "../../values/access";
import { DOCS } from "../common/examples";
import { exampleTool, withTools } from "../common/tool-examples";
import { descriptionLength } from "../common/tools";
import type { Rule } from "../rule";

const MANY_TOOLS = 10;
const MANY_TOKENS = 10_000;
const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_SUBSCHEMA = 8;

const stationTools = (fields = {}) =>
  Array.from({ length: MANY_TOOLS }, (_, index) => ({
    name: `station_${index}`,
    input_schema: { type: "object" },
    ...fields,
  }));

export const manyToolsWithoutSearch: Rule = {
  id: "many-tools-without-search",
  level: "hint",
  summary: "A request loads ten or more tools, or about 10,000 tokens of them, without tool search.",
  why: `Every definition is paid for on every turn, and the model picks less well from a long list. With a tool search tool,
those marked \`defer_loading: true\` are loaded only when the model looks for them. Keep the few most used ones loaded.`,
  source: `${DOCS}/agents-and-tools/tool-use/tool-search-tool`,
  example: {
    bad: withTools(...stationTools()),
    good: withTools(
      { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" },
      exampleTool({ defer_loading: true }),
    ),
  },
  request(body, request, report) {
    const { tools, complete } = request.toolList;
    const at = propertyOf(body, "tools");
    if (!at || !complete || tools.length < 2) return;
    if (tools.length < MANY_TOOLS && estimateTokens(request) <= MANY_TOKENS) return;
    if (tools.some(({ type, value }) => type?.startsWith("tool_search") || flagAt(value, "defer_loading") !== false))
      return;
    report({
      at,
      message: `All ${tools.length} tools are loaded on every turn. Add a tool search tool, and set "defer_loading": true on the rarely used ones.`,
    });
  },
};

function estimateTokens(request: Request): number {
  const subschemas = request.schemas.reduce((count, each) => count + (each.tool ? each.subschemas.length : 0), 0);
  return descriptionLength(request) / CHARACTERS_PER_TOKEN + subschemas * TOKENS_PER_SUBSCHEMA;
}
