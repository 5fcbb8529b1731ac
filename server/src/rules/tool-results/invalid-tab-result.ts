import type { Block } from "../../request/conversation";
import { flagAt, get, isUncertain, itemsOf, stringAt } from "../../values/access";
import { headOf } from "../common/blocks";
import { text } from "../common/examples";
import type { Rule } from "../rule";
import { isFailure } from "./support/answers";
import { answersBrowser, BROWSER_DOCS, browsing, isBrowserState, STATE } from "./support/browser";

const TAB_MEMBERS = ["new_tab", "switch_tab", "close_tab", "list_tabs"];

export const invalidTabResult: Rule = {
  id: "invalid-tab-result",
  level: "error",
  summary: "The result of a tab action is not exactly one `browser_state` block.",
  why:
    "When `new_tab`, `switch_tab`, `close_tab` or `list_tabs` succeeds, the API writes the model's text from the " +
    "browser state, so the result holds nothing else. For `new_tab`, one `tab_opened` change names the active tab.",
  source: BROWSER_DOCS,
  example: { bad: browsing("list_tabs", [text("One tab is open.")]), good: browsing("list_tabs", [STATE]) },
  blocks: {
    tool_result(result, _request, report) {
      const name = result.call && answersBrowser(result) && stringAt(result.call.value, "name");
      if (!name || !TAB_MEMBERS.includes(name) || mayHaveFailed(result)) return;
      if (result.children.some(({ type }) => type === undefined)) return;
      const state = result.children.findLast(isBrowserState);
      if (!state || !result.children.every(isBrowserState))
        report({
          at: headOf(result),
          message: `A successful "${name}" result holds one "browser_state" block and nothing else.`,
        });
      else if (name === "new_tab" && !mayOpenActiveTab(state))
        report({
          at: headOf(state),
          message: 'After "new_tab", "state_changes" needs exactly one "tab_opened", for the active tab.',
        });
    },
  },
};

function mayHaveFailed(result: Block): boolean {
  return isFailure(result) || isUncertain(get(result.value, "is_error")) || isUncertain(get(result.value, "status"));
}

function mayOpenActiveTab({ value }: Block): boolean {
  const changes = itemsOf(get(value, "state_changes"));
  if (changes.some((change) => stringAt(change, "type") === undefined)) return true;
  const [opened, another] = changes.filter((change) => stringAt(change, "type") === "tab_opened");
  if (!opened || another) return false;
  const tab = itemsOf(get(value, "tabs")).find((each) => stringAt(each, "tab_id") === stringAt(opened, "tab_id"));
  return !tab || flagAt(tab, "active") !== false;
}
