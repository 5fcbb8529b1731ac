import { findToolType } from "../../catalog/tool-types";
import { refusalLevel } from "../../request/target";
import { get } from "../../values/access";
import { set } from "../../values/edit";
import { DOCS, EXECUTOR, requests } from "../common/examples";
import { callersOf, familyOf } from "../common/tools";
import type { Fix, Rule } from "../rule";

/** The oldest code execution that a web tool can share. */
const SHARED_EXECUTOR = "code_execution_20260120";
const FILTERING_SEARCH = { type: "web_search_20260209", name: "web_search" };

export const webToolConflict: Rule = {
  id: "web-tool-conflict",
  level: "error",
  summary: "A web tool that filters results in code cannot run its code.",
  why: `From their 20260209 versions on, web search and web fetch are called from code execution, which they add
themselves. That fails on a model without programmatic tool calling, and beside a code execution tool older than
20260120. With \`"allowed_callers": ["direct"]\` they run no code. A custom tool named \`code_execution\` beside them is a warning.`,
  apiErrors: ["Auto-injecting tools would conflict with existing tool names"],
  source: `${DOCS}/agents-and-tools/tool-use/server-tools`,
  example: requests(
    { tools: [FILTERING_SEARCH] },
    { tools: [{ ...FILTERING_SEARCH, allowed_callers: ["direct"] }] },
    { model: "claude-haiku-4-5" },
  ),
  tool(tool, { target, tools }, report) {
    const callers = findToolType(tool.type)?.runsCode && callersOf(tool);
    if (!callers || (callers.length > 0 && callers.every((caller) => caller === "direct"))) return;
    const direct: Fix = {
      title: "Call it directly (results are no longer filtered in code)",
      safety: "unsafe",
      edits: [set(tool.value, "allowed_callers", ["direct"])],
    };
    if (target.model?.programmaticCalling === false && callers.length === 0)
      return report({
        at: get(tool.value, "type"),
        level: refusalLevel(target, "programmaticCalling"),
        message: `${target.modelId} cannot call ${tool.type} from code, which is its default. Add "allowed_callers": ["direct"].`,
        fixes: () => [direct],
      });
    const namesake = tools.find(({ type, name }) => type === "custom" && name === EXECUTOR.name);
    if (namesake)
      return report({
        at: get(namesake.value, "name"),
        level: "warning",
        message: `A web tool brings its own "${EXECUTOR.name}". Rename this tool, or call the web tool directly.`,
        fixes: () => [direct],
      });
    // A later definition replaces an earlier one.
    const old = tools.findLast((other) => familyOf(other) === "code_execution");
    if (!old?.type || old.type >= SHARED_EXECUTOR) return;
    report({
      at: get(old.value, "type"),
      message: `${old.type} clashes with the code execution that a web tool brings. Use ${SHARED_EXECUTOR} or later.`,
      related: [{ at: get(tool.value, "type"), message: "This tool brings its own." }],
      fixes: () => [
        { title: `Use ${SHARED_EXECUTOR}`, safety: "unsafe", edits: [set(old.value, "type", SHARED_EXECUTOR)] },
        direct,
      ],
    });
  },
};
