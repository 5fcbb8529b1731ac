import { groupBy } from "../../common/grouping";
import type { Tool } from "../../request/tools";
import { get, getPath, keysOf } from "../../values/access";
import { DEFINE_TOOLS_DOCS, exampleTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { quoteList } from "../wording";

const GROUP_SIZE = 3;
const FIRST_WORD = /^[A-Za-z][a-z]*[_-]?/;

export const nearIdenticalTools: Rule = {
  id: "near-identical-tools",
  level: "hint",
  summary: "Three or more tools differ only in the verb of their names, and could be one.",
  why: `The model chooses more reliably among a few capable tools than among many alike. Tools that act on the same thing
and take the same parameters can be one tool with an \`action\` parameter.`,
  source: DEFINE_TOOLS_DOCS,
  example: {
    bad: withTools(...["start_alerts", "pause_alerts", "stop_alerts"].map((name) => exampleTool({ name }))),
    good: withTools(exampleTool({ name: "manage_alerts" })),
  },
  subject({ toolList: { tools } }, report) {
    if (tools.length < GROUP_SIZE) return;
    for (const namesakes of groupsOf(tools, (tool) => tool.name?.replace(FIRST_WORD, "")))
      for (const group of groupsOf(namesakes, parameterKeys)) {
        const shown = group.slice(0, GROUP_SIZE);
        const names = quoteList(
          shown.map(({ name = "" }) => name),
          "and",
        );
        for (const { value } of shown.slice(-1))
          report({
            at: get(value, "name"),
            message: `${names} take the same parameters. One tool with an "action" parameter is easier to choose.`,
          });
      }
  },
};

function parameterKeys({ value }: Tool): string {
  const keys = keysOf(getPath(value, "input_schema", "properties"));
  return keys.sort().join();
}

/** The groups that are large enough, among the tools that have a key. */
function groupsOf(tools: Tool[], keyOf: (tool: Tool) => string | undefined): Tool[][] {
  const groups = groupBy(tools, (tool) => {
    const key = keyOf(tool);
    return key ? [key] : [];
  });
  return [...groups.values()].filter((group) => group.length >= GROUP_SIZE);
}
