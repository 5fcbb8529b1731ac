import { findToolType, modelSupport } from "../../catalog/tool-types";
import { refusalLevel } from "../../request/target";
import { get } from "../../values/access";
import { DOCS, requests } from "../common/examples";
import { switchModel } from "../common/model-fixes";
import type { Rule } from "../rule";
import { changeVersion, usableVersions } from "./support/versions";

const EDITOR = "str_replace_based_edit_tool";

export const unsupportedToolVersion: Rule = {
  id: "unsupported-tool-version",
  level: "error",
  summary: "The model does not take this version of a built-in tool.",
  why: `Each model is trained on certain versions of the computer, editor and other built-in tools, and refuses the rest.
Versions differ in their actions and sometimes in their name, so check the code that runs the calls after switching.`,
  apiErrors: ["'claude-opus-5-5' does not support tool types: computer_20251124."],
  source: `${DOCS}/agents-and-tools/tool-use/tool-reference`,
  example: requests(
    { tools: [{ type: "text_editor_20250429", name: EDITOR }] },
    { tools: [{ type: "text_editor_20250728", name: EDITOR }] },
  ),
  tool(tool, request, report) {
    const { target } = request;
    const toolType = findToolType(tool.type);
    const support = toolType && target.model && modelSupport(toolType, target.model, target.platform);
    if (!toolType || !support || support === "yes") return;
    const [other] = usableVersions(toolType.family, target);
    report({
      at: get(tool.value, "type"),
      level: support === "no" ? refusalLevel(target, "toolTypes") : "warning",
      message: `${target.modelId} ${support === "no" ? "does not" : "is not known to"} support ${tool.type}. Use ${other?.type ?? "a model that does"}.`,
      covers: tool.value.properties.filter(({ key }) => key === "name"),
      fixes: () => [
        // Going back from a toolset takes a screen size, which only the author knows.
        ...(other && !toolType.toolset ? [changeVersion(tool, other, request)] : []),
        ...switchModel(request, (model) => modelSupport(toolType, model, target.platform) === "yes"),
      ],
    });
  },
};
