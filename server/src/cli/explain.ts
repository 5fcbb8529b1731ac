import { closest } from "fastest-levenshtein";
import { ALL_RULE_PAGES, rulePage } from "../rules/pages";
import { UsageError } from "./options";

/** A rule's page, or the list of rules. */
export function explain(id: string | undefined): string {
  const ids = ALL_RULE_PAGES.map((rule) => rule.id);
  const width = Math.max(...ids.map(({ length }) => length));
  if (id === undefined)
    return ALL_RULE_PAGES.map((rule) => `${rule.id.padEnd(width)}  ${rule.level.padEnd(7)}  ${rule.summary}\n`).join(
      "",
    );
  const rule = ALL_RULE_PAGES.find((each) => each.id === id);
  if (!rule) throw new UsageError(`there is no rule "${id}". The nearest is "${closest(id, ids)}".`);
  return rulePage(rule);
}
