import type { Block } from "../../request/conversation";
import { flagAt, get, isKnown, itemsOf, propertiesOf, propertyOf, stringAt } from "../../values/access";
import { remove } from "../../values/edit";
import type { Value } from "../../values/value";
import { headOf } from "../common/blocks";
import { fixWith } from "../common/fixes";
import type { Report, Rule } from "../rule";
import { quote } from "../wording";
import { isFailure } from "./support/answers";
import { answersBrowser, BROWSER_DOCS, browsing, isBrowserState, STATE, TAB } from "./support/browser";

const MOST_TABS = 100;
const MOST_CHANGES = 200;
const LONGEST_TEXT = 4096;

export const invalidBrowserState: Rule = {
  id: "invalid-browser-state",
  level: "error",
  summary: "A `browser_state` block is in the wrong result, contradicts itself or passes a limit.",
  why:
    "Only the result of a browser toolset member holds one, at most once, and only when the call succeeded.\n\n" +
    "`tabs` lists up to 100 tabs, each with an id of its own and exactly one of them active. `state_changes` is left " +
    "out or lists 1 to 200 changes, with at most one for each download, and opens only listed tabs. No string has " +
    "control characters or more than 4,096 characters.",
  apiErrors: ["a browser_state block is only accepted on a tool_result answering a browser toolset member tool_use"],
  source: BROWSER_DOCS,
  example: {
    bad: browsing("navigate", [{ ...STATE, tabs: [TAB, { ...TAB, tab_id: "2" }] }]),
    good: browsing("navigate", [{ ...STATE, tabs: [TAB, { ...TAB, tab_id: "2", active: false }] }]),
  },
  blocks: {
    browser_state(state, _request, report) {
      const { value, parent } = state;
      const message = parent && objectionTo(state, parent);
      if (message) {
        const fixes = fixWith("Remove the browser state", "unsafe", [remove(value)]);
        return report({ at: headOf(state), message, covers: [value], fixes: () => fixes });
      }
      const tabs = get(value, "tabs");
      checkList(tabs, "tab_id", MOST_TABS, report);
      checkActiveTab(tabs, report);
      checkList(get(value, "state_changes"), "download_id", MOST_CHANGES, report);
      checkChanges(value, tabs, report);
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

function checkList(list: Value, idKey: string, most: number, report: Report): void {
  const entries = itemsOf(list).filter(isKnown);
  if (entries.length > most)
    report({ at: list, message: `This list takes at most ${most} entries, and has ${entries.length}.` });
  const ids = new Set<string>();
  for (const { key, value } of entries.flatMap(propertiesOf)) {
    if (value.kind !== "string") continue;
    const isTooLong = value.value.length > LONGEST_TEXT && [...value.value].length > LONGEST_TEXT;
    if (isTooLong || /\p{Cc}/u.test(value.value))
      report({
        at: value,
        message: `"${key}" takes at most 4,096 characters, and no control characters such as line breaks.`,
      });
    if (key !== idKey) continue;
    if (value.value === "" || ids.has(value.value))
      report({ at: value, message: `Each entry needs a "${key}" of its own, and ${quote(value.value)} is not one.` });
    ids.add(value.value);
  }
}

function checkActiveTab(tabs: Value, report: Report): void {
  const items = itemsOf(tabs);
  const active = items.filter((tab) => flagAt(tab, "active") === true);
  const hasNone = items.length > 0 && items.every((tab) => flagAt(tab, "active") === false);
  if (hasNone || active[1])
    report({
      at: active[1] ? get(active[1], "active") : tabs,
      message: `Exactly one tab must have "active": true, not ${active.length}.`,
    });
}

function checkChanges(state: Value, tabs: Value, report: Report): void {
  const changes = propertyOf(state, "state_changes");
  if (changes?.value.kind !== "array") return;
  if (changes.value.items.length === 0)
    report({
      at: changes,
      message: '"state_changes" cannot be empty. Leave it out when nothing changed.',
      fixes: () => fixWith('Remove "state_changes"', "safe", [remove(changes)]),
    });
  const listed = new Set(itemsOf(tabs).map((tab) => stringAt(tab, "tab_id")));
  if (tabs.kind !== "array" || listed.has(undefined)) return;
  for (const change of changes.value.items) {
    const id = get(change, "tab_id");
    if (id.kind === "string" && !listed.has(id.value))
      report({ at: id, message: `The opened tab ${quote(id.value)} is not in "tabs". List every open tab there.` });
  }
}
