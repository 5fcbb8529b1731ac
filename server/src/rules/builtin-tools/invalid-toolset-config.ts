import { findToolType, type Toolset } from "../../catalog/tool-types";
import type { Request } from "../../request/request";
import type { Tool } from "../../request/tools";
import { flagAt, get, isSet } from "../../values/access";
import { remove } from "../../values/edit";
import { isFullyKnown } from "../../values/json";
import type { Value } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { changeKeys, removeField } from "../common/fixes";
import { familyOf, knowsAllTypes } from "../common/tools";
import type { Fault, Rule } from "../rule";

const COMPUTER = "computer_toolset_20260801";

export const invalidToolsetConfig: Rule = {
  id: "invalid-toolset-config",
  level: "error",
  summary: "A toolset's `configs` switch off every member, or defer only some.",
  why: `A computer or browser toolset needs one enabled member, and its enabled members load together: all have
\`defer_loading\`, or none. A deferred toolset with a cache marker, or with no tool search to find it, is a warning.`,
  source: `${DOCS}/agents-and-tools/tool-use/tool-reference`,
  example: requests(
    { tools: [{ type: COMPUTER, configs: { zoom: { defer_loading: true } } }] },
    { tools: [{ type: COMPUTER, configs: { zoom: { enabled: false } } }] },
  ),
  tool(tool, request, report) {
    const toolset = findToolType(tool.type)?.toolset;
    const configs = toolset && get(tool.value, "configs");
    if (!toolset || configs?.kind !== "object" || !isFullyKnown(configs)) return;
    const fault = faultIn(tool, enabledMembers(toolset, configs), request);
    if (fault) report(fault);
  },
};

/** The config of each enabled member, which may be absent. */
function enabledMembers({ members, offByDefault }: Toolset, configs: Value): Value[] {
  return members.flatMap((member) => {
    const config = get(configs, member);
    const enabled = get(config, "enabled");
    return (enabled.kind === "boolean" ? enabled.value : !offByDefault.includes(member)) ? [config] : [];
  });
}

function faultIn({ type, value }: Tool, enabled: Value[], request: Request): Fault | undefined {
  if (enabled.length === 0)
    return {
      at: get(value, "configs"),
      message: `Every member of ${type} is switched off. Enable one, or remove the toolset.`,
      fixes: () => [{ title: "Remove the toolset", safety: "unsafe", edits: [remove(value)] }],
    };
  const deferred = enabled.filter((config) => config.kind === "object").filter((each) => flagAt(each, "defer_loading"));
  if (!deferred[0]) return undefined;
  const at = get(deferred[0], "defer_loading");
  const edits = deferred.flatMap((config) => changeKeys(config, { defer_loading: undefined }));
  const fixes: Fault["fixes"] = () => [{ title: "Load all members from the start", safety: "unsafe", edits }];
  if (deferred.length < enabled.length)
    return { at, message: `Only some enabled members of ${type} are deferred. Defer all of them, or none.`, fixes };
  if (isSet(get(value, "cache_control")))
    return {
      at: get(value, "cache_control"),
      level: "warning",
      message: "A deferred toolset is not part of the cached prompt. Put the marker on a tool that is loaded.",
      fixes: () => [removeField(value, "cache_control", "unsafe")],
    };
  if (!knowsAllTypes(request) || request.tools.some((tool) => familyOf(tool) === "tool_search")) return undefined;
  return { at, level: "warning", message: `${type} is deferred, but no tool search can find it. Add one.`, fixes };
}
