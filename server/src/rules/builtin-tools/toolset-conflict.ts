import { findToolType } from "../../catalog/tool-types";
import { get } from "../../values/access";
import { remove } from "../../values/edit";
import { DOCS, requests } from "../common/examples";
import type { Rule } from "../rule";
import { quote } from "../wording";

const STREAMING_BETA = "fine-grained-tool-streaming-2025-05-14";
const COMPUTER = { type: "computer_toolset_20260801" };

export const toolsetConflict: Rule = {
  id: "toolset-conflict",
  level: "error",
  summary: "A toolset is listed twice, shares its name with a tool, or is sent with a beta that excludes it.",
  why: `The computer and browser toolsets take the names \`computer\` and \`browser\`, so no other entry may have them.
They also cannot go with the beta \`${STREAMING_BETA}\`; set \`eager_input_streaming\` on custom tools instead.`,
  source: `${DOCS}/agents-and-tools/tool-use/tool-reference`,
  example: requests({ tools: [COMPUTER, COMPUTER] }, { tools: [COMPUTER] }),
  tool(tool, { toolList: { tools }, target }, report) {
    const toolset = findToolType(tool.type)?.toolset;
    if (!toolset || tools.find(({ type }) => type === tool.type) !== tool) return;
    const type = get(tool.value, "type");
    if (target.betas?.includes(STREAMING_BETA))
      report({
        at: type,
        message: `${tool.type} cannot be sent with the beta ${STREAMING_BETA}. Drop it, and set "eager_input_streaming" on custom tools.`,
      });
    for (const other of tools) {
      const isTwin = other.type === tool.type;
      if (other === tool || (!isTwin && other.name !== toolset.name)) continue;
      const isOwn = other.type === "custom";
      report({
        at: get(other.value, isTwin ? "type" : "name"),
        message: isTwin
          ? `${tool.type} is already listed. Keep one entry.`
          : `${tool.type} already has the name ${quote(toolset.name)}. ${isOwn ? "Rename" : "Remove"} this tool.`,
        related: [{ at: type, message: "The toolset." }],
        fixes: () => [
          { title: "Remove this entry", safety: isOwn ? "manual" : "unsafe", edits: [remove(other.value)] },
        ],
      });
    }
  },
};
