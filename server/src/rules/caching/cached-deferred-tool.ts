import { flagAt } from "../../values/access";
import { chat, DOCS, QUESTION, TIDES_TOOL } from "../common/examples";
import type { Rule } from "../rule";
import { quote } from "../wording";
import { copyMarker, dropMarker, markerOn } from "./support/markers";

const SEARCH = { type: "tool_search_tool_regex_20251119", name: "tool_search_tool_regex" };
const DEFERRED = { ...TIDES_TOOL, defer_loading: true };
const cache_control = { type: "ephemeral" };

export const cachedDeferredTool: Rule = {
  id: "cached-deferred-tool",
  level: "error",
  summary: "A tool has both `defer_loading: true` and `cache_control`.",
  why: "A deferred tool is not part of the prompt's prefix, so it cannot end a cached one. Mark the last tool that is not deferred.",
  apiErrors: ["cannot have both defer_loading=true and cache_control set."],
  source: `${DOCS}/agents-and-tools/tool-use/tool-search-tool`,
  example: {
    bad: chat([QUESTION], { tools: [SEARCH, { ...DEFERRED, cache_control }] }),
    good: chat([QUESTION], { tools: [{ ...SEARCH, cache_control }, DEFERRED] }),
  },
  tool({ value, name }, { toolList }, report) {
    const marker = flagAt(value, "defer_loading") ? markerOn(value) : undefined;
    if (!marker) return;
    report({
      at: marker.property,
      message: `${name ? quote(name) : "This tool"} is deferred, so it cannot have "cache_control". Mark the last tool that is not deferred.`,
      fixes: () => {
        const loaded = toolList.tools.findLast((tool) => flagAt(tool.value, "defer_loading") === false);
        const copy = copyMarker(marker, loaded?.value);
        const title = copy.length > 0 ? "Move the marker to the last loaded tool" : "Remove the marker";
        return [{ title, safety: "unsafe", edits: [...copy, dropMarker(marker)] }];
      },
    });
  },
};
