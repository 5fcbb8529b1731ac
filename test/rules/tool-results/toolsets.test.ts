import { answered, chat, IMAGE } from "../../support/conversations";
import {
  assistant,
  at,
  atKey,
  flags,
  quiet,
  text,
  toolResult,
  toolUse,
  UNKNOWN_SPREAD,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const TAB = { tab_id: "1", title: "Oslo", url: "https://example.com", active: true };
const OTHER_TAB = { ...TAB, tab_id: "2", active: false };
const state = (fields = {}) => ({ type: "browser_state", tabs: [TAB], ...fields });
const marked = state({ type: at("browser_state") });
const member = (toolset_name, name, fields) =>
  chat([assistant([toolUse({ name, toolset_name })]), user([toolResult({ toolset_name, ...fields })])]);
const navigated = (fields) => member("browser", "navigate", { content: [state(fields)] });

flags(
  "mismatched-toolset-name",
  "not echoed",
  member("computer", "key", { type: at("tool_result"), toolset_name: undefined }),
  {
    safety: "safe",
    fixed: member("computer", "key", {}),
  },
);
flags("mismatched-toolset-name", "another toolset", member("computer", "key", { toolset_name: at("browser") }));
flags(
  "mismatched-toolset-name",
  "on a custom tool's result",
  answered([toolResult({ [atKey("toolset_name")]: "computer" })]),
  { fixed: answered([toolResult()]) },
);
flags(
  "invalid-result-content",
  "a document for a member",
  member("browser", "read_page", { content: [{ type: at("document"), source: IMAGE.source }] }),
);

flags(
  "invalid-browser-state",
  "for the computer toolset",
  member("computer", "key", { content: [text("Done."), marked] }),
  {
    fixed: member("computer", "key", { content: [text("Done.")] }),
  },
);
flags(
  "invalid-browser-state",
  "in an error",
  member("browser", "navigate", { is_error: true, content: [text("No such host."), marked] }),
);
flags("invalid-browser-state", "twice", member("browser", "navigate", { content: [marked, state()] }));

flags("invalid-browser-state", "no active tab", navigated({ tabs: at([OTHER_TAB]) }));
flags("invalid-browser-state", "two active tabs", navigated({ tabs: [TAB, { ...OTHER_TAB, active: at(true) }] }));
flags("invalid-browser-state", "a repeated id", navigated({ tabs: [TAB, { ...OTHER_TAB, tab_id: at("1") }] }));
flags("invalid-browser-state", "a line break", navigated({ tabs: [{ ...TAB, title: at("Oslo\nWeather") }] }));
flags(
  "invalid-browser-state",
  "too many tabs",
  navigated({ tabs: at(Array.from({ length: 101 }, (_, id) => ({ ...TAB, tab_id: `${id}`, active: id === 0 }))) }),
);
flags("invalid-browser-state", "no changes", navigated({ [atKey("state_changes")]: [] }), { fixed: navigated({}) });
flags(
  "invalid-browser-state",
  "an unlisted tab opens",
  navigated({ state_changes: [{ type: "tab_opened", tab_id: at("7") }] }),
);

flags("invalid-tab-result", "text for a tab action", member("browser", "list_tabs", { type: at("tool_result") }));
flags("invalid-tab-result", "no tab was opened", member("browser", "new_tab", { content: [marked] }));

quiet(
  "a new tab",
  member("browser", "new_tab", { content: [state({ state_changes: [{ type: "tab_opened", tab_id: "1" }] })] }),
);
quiet("a tab action that failed", member("browser", "close_tab", { is_error: true, content: "No tab 7 is open." }));
quiet("no tabs", navigated({ tabs: [] }));
quiet("tabs that cannot be seen", navigated({ tabs: [OTHER_TAB, UNKNOWN_SPREAD] }));
quiet("an unknown toolset name", member("computer", "key", { toolset_name: UNKNOWN_VALUE }));
