import { get, getPath, isSet } from "../../values/access";
import { answered, RESULT } from "../common/examples";
import type { Rule } from "../rule";
import { marked, SOURCE } from "./support/examples";
import { copyMarker, dropMarker, markerOn } from "./support/markers";

export const nestedCacheMarker: Rule = {
  id: "nested-cache-marker",
  level: "error",
  summary: "A cache marker is inside a tool result, or on both a `tool_addition` block and its definition.",
  why: `A marker belongs on the \`tool_result\` itself, although the SDK's types allow it on the blocks inside. One on the
last inner block of an unmarked result has been seen both to pass and to fail, so that case is a warning.

A \`tool_addition\` takes a marker on the block or on the definition, not on both.`,
  apiErrors: ["cache_control may not be specified within `tool_result.content`"],
  source: SOURCE,
  example: {
    bad: answered([{ ...RESULT, content: [marked("06:42", "5m"), marked("UTC")] }]),
    good: answered([{ ...RESULT, content: [marked("06:42"), marked("UTC")], cache_control: { type: "ephemeral" } }]),
  },
  blocks: {
    tool_result({ value, children }, _request, report) {
      if (!children.some((child) => markerOn(child.value))) return;
      const markers = children.flatMap((child) => markerOn(child.value) ?? []);
      const [first] = markers;
      if (!first) return;
      const mayPass = first.holder === children.at(-1)?.value && !isSet(get(value, "cache_control"));
      const edits = [...copyMarker(first, value), ...markers.map(dropMarker)];
      report({
        at: first.property,
        level: mayPass ? "warning" : "error",
        message: '"cache_control" cannot stand inside a result\'s content. Put it on the "tool_result" block.',
        fixes: () => [{ title: "Move the marker to the result", safety: "safe", edits }],
      });
    },
    tool_addition({ value }, _request, report) {
      const inner = markerOn(value) && markerOn(getPath(value, "tool", "definition"));
      if (!inner) return;
      report({
        at: inner.property,
        message:
          'The "tool_addition" block already has a "cache_control", so its definition cannot have one. Keep one.',
        fixes: () => [{ title: "Remove the definition's marker", safety: "safe", edits: [dropMarker(inner)] }],
      });
    },
  },
};
