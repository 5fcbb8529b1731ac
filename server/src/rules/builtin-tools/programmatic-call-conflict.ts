import { findToolType } from "../../catalog/tool-types";
import type { Request } from "../../request/request";
import { flagAt, get, getPath } from "../../values/access";
import { insert } from "../../values/edit";
import type { StringValue } from "../../values/value";
import { DOCS, EXECUTOR, requests, WEATHER_TOOL } from "../common/examples";
import { changeField, removeField } from "../common/fixes";
import { codeCallerOf, familyOf, knowsAllTypes } from "../common/tools";
import type { Fault, Rule } from "../rule";

const CALLED_FROM_CODE = { ...WEATHER_TOOL, allowed_callers: [EXECUTOR.type] };

export const programmaticCallConflict: Rule = {
  id: "programmatic-call-conflict",
  level: "warning",
  summary: "A tool that code calls has no code execution, is strict, or has parallel calls switched off.",
  why: `A code execution version in \`allowed_callers\` lets the model call the tool from a script. That is documented as
not working with \`strict\` or \`disable_parallel_tool_use\`. The docs also ask for the code execution tool in \`tools\`;
as requests have passed without it, that is a hint.`,
  source: `${DOCS}/agents-and-tools/tool-use/programmatic-tool-calling`,
  example: requests(
    { tool_choice: { type: "auto", disable_parallel_tool_use: true } },
    {},
    { tools: [EXECUTOR, CALLED_FROM_CODE] },
  ),
  subject(request, report) {
    const { body, tools, target } = request;
    const called = tools.filter((tool) => tool.type === "custom" && codeCallerOf(tool));
    const caller = called[0] && codeCallerOf(called[0]);
    if (!caller || target.model?.programmaticCalling === false) return;
    const canRunCode = tools.some((tool) => familyOf(tool) === "code_execution" || findToolType(tool.type)?.runsCode);
    if (!canRunCode && knowsAllTypes(request) && findToolType(caller.value)) report(noExecutor(caller, request));
    for (const { value } of called.filter(({ strict }) => strict))
      report({
        at: get(value, "strict"),
        message: 'A tool that code calls cannot be strict. Remove "strict", or allow only "direct" calls.',
        fixes: () => [removeField(value, "strict", "unsafe", "so that its input is no longer enforced")],
      });
    if (!body || !flagAt(get(body, "tool_choice"), "disable_parallel_tool_use")) return;
    const edits = changeField(body, "tool_choice", { disable_parallel_tool_use: undefined });
    report({
      at: getPath(body, "tool_choice", "disable_parallel_tool_use"),
      message: 'Parallel calls cannot be switched off while code calls tools. Remove "disable_parallel_tool_use".',
      related: [{ at: caller, message: "Code may call this tool." }],
      fixes: () => [{ title: "Allow parallel calls", safety: "unsafe", edits }],
    });
  },
};

function noExecutor(at: StringValue, { toolList: { value } }: Request): Fault {
  const executor = { ...EXECUTOR, type: at.value };
  return {
    at,
    level: "hint",
    message: `The docs ask for the code execution tool beside this caller. Add ${at.value} to "tools".`,
    fixes: () =>
      value.kind === "array"
        ? [
            {
              title: `Add ${at.value} (the model can then run code)`,
              safety: "unsafe",
              edits: [insert(value, [executor])],
            },
          ]
        : [],
  };
}
