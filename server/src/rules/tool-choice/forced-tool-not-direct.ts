import { findToolType } from "../../catalog/tool-types";
import { get } from "../../values/access";
import { set } from "../../values/edit";
import { DOCS, EXECUTOR, requests, WEATHER_TOOL } from "../common/examples";
import { callersOf } from "../common/tools";
import type { Rule } from "../rule";
import { quote } from "../wording";
import { forcingOf, stopForcing } from "./support/forcing";

export const forcedToolNotDirect: Rule = {
  id: "forced-tool-not-direct",
  level: "error",
  summary: "`tool_choice` names a tool that only code may call.",
  why: `A forced call is a direct one, so the tool's \`allowed_callers\` must include \`direct\`. Web search and web fetch
from their 2026 versions on are called from code by default; forcing one of them is a warning.`,
  source: `${DOCS}/agents-and-tools/tool-use/programmatic-tool-calling`,
  example: requests(
    { tools: [EXECUTOR, { ...WEATHER_TOOL, allowed_callers: [EXECUTOR.type] }] },
    { tools: [EXECUTOR, { ...WEATHER_TOOL, allowed_callers: ["direct", EXECUTOR.type] }] },
    { tool_choice: { type: "tool", name: "get_weather" } },
  ),
  request(body, { tools, target }, report) {
    const { choice, name } = forcingOf(body) ?? {};
    const tool = name === undefined ? undefined : tools.find((each) => each.name === name);
    if (!choice || !tool?.name || target.model?.forcedToolUse === false) return;
    const callers = callersOf(tool);
    if (!callers || callers.includes("direct")) return;
    if (callers.length === 0 && !findToolType(tool.type)?.runsCode) return;
    report({
      at: get(choice, "name"),
      level: callers.length > 0 ? "error" : "warning",
      message: `${quote(tool.name)} is called only from code, so it cannot be forced. Add "direct" to its "allowed_callers".`,
      fixes: () => [
        {
          title: `Allow direct calls of ${quote(tool.name ?? "")}`,
          safety: "unsafe",
          edits: [set(tool.value, "allowed_callers", ["direct", ...callers])],
        },
        stopForcing(body),
      ],
    });
  },
};
