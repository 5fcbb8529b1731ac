import type { Block } from "../../request/conversation";
import { remove } from "../../values/edit";
import { headOf } from "../messages/blocks";
import { fixWith } from "../messages/edits";
import type { Rule } from "../rule";
import { isFailure } from "./answers";
import { answersBrowser, BROWSER_DOCS, browsing, isBrowserState, STATE } from "./browser";

export const misplacedBrowserState: Rule = {
  id: "misplaced-browser-state",
  level: "error",
  summary: "A `browser_state` block stands in a result that cannot hold it.",
  why: "Only the result of a browser toolset member holds one, at most once, and only when the call succeeded.",
  apiErrors: ["a browser_state block is only accepted on a tool_result answering a browser toolset member tool_use"],
  source: BROWSER_DOCS,
  example: { bad: browsing("navigate", [STATE, STATE]), good: browsing("navigate", [STATE]) },
  blocks: {
    browser_state(state, _request, report) {
      const message = state.parent && objectionTo(state, state.parent);
      if (!message) return;
      const fixes = fixWith("Remove the browser state", "unsafe", [remove(state.value)]);
      report({ at: headOf(state), message, covers: [state.value], fixes: () => fixes });
    },
  },
};

function objectionTo(state: Block, result: Block): string | undefined {
  if (answersBrowser(result) === false) return 'Only a result with "toolset_name": "browser" can hold a browser state.';
  if (isFailure(result)) return "An error result cannot hold a browser state. Describe the failure in text.";
  return result.children.findLast(isBrowserState) === state
    ? undefined
    : "A result holds one browser state. Keep the latest.";
}
