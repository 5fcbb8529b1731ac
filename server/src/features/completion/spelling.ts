import { indentAt } from "../../readers/spelling/lines";
import type { Draft } from "../../values/edit";
import type { Source } from "../../values/source";
import type { Caret } from "./caret";
import { type LaidOut, layoutAt } from "./layout";
import { type Described, hasStops, type Suggestion, tabStop, withStops } from "./suggestion";

export interface Completion extends Described, LaidOut {
  filterText: string;
  /** Later lines are indented relative to the cursor's line, but with `spacing` they are as they will stand. */
  text: string;
  /** The same with tab stops, when it has any. */
  snippet?: string;
}

interface SpeltKey {
  name: string;
  separator: string;
}

const PLAIN_WORD = /^[A-Za-z]\w*$/;

/** Spells suggestions in the file's language and style. */
export function completionsOf(suggestions: Suggestion[], caret: Caret, source: Source): Completion[] {
  const indent = indentAt(source.text, caret.start);
  const spellKey = keySpeller(caret, source);
  const lead = source.text[caret.start - 1] === ":" ? spellKey("key").separator.slice(1) : "";
  const trail = caret.lacksCommaAfter && !caret.closers ? "," : "";
  const layOut = layoutAt(caret, source.text);
  const completions: Completion[] = [];
  for (const suggestion of suggestions) {
    const entries = spell(suggestion, caret, source, spellKey);
    if (!entries.every((entry) => entry !== undefined)) continue;
    const { text, spacing } = layOut(entries.map((entry) => entry.replaceAll("\r\n", "\n")));
    const spelt = spacing || !text.includes("\n") ? text : text.replaceAll(`\n${indent}`, "\n");
    const completion = completionOf(suggestion, lead + spelt + trail);
    if (suggestion.is === "values" && typeof suggestion.values[0] === "boolean") completion.label = spelt;
    completion.filterText = caret.quote ? caret.quote + completion.label + caret.quote : completion.label;
    completion.hasChoices &&= !caret.hasValue;
    completion.spacing = spacing;
    completions.push(completion);
  }
  return completions;
}

export function completionOf(described: Described, marked: string): Completion {
  const { label, kind, detail, documentation, deprecated, hasChoices } = described;
  const { text, snippet } = hasStops(marked) ? withStops(marked) : { text: marked, snippet: undefined };
  return {
    label,
    kind,
    detail,
    documentation,
    deprecated,
    hasChoices,
    filterText: label,
    text,
    snippet,
    spacing: undefined,
  };
}

function spell(
  suggestion: Suggestion,
  caret: Caret,
  source: Source,
  spellKey: (key: string) => SpeltKey,
): (string | undefined)[] {
  const value = (draft: Draft): string | undefined => source.spellValue(draft, caret.start);
  const entry = (key: string, text: string | undefined): string | undefined => {
    const { name, separator } = spellKey(key);
    return caret.hasValue ? name : text && name + separator + text;
  };
  switch (suggestion.is) {
    case "values":
      return suggestion.values.map(value);
    case "entries":
      return Object.entries(suggestion.entries).map(([key, draft]) => entry(key, value(draft ?? null)));
    case "key": {
      if (caret.hasValue) return [spellKey(suggestion.label).name];
      const text = suggestion.value === undefined ? tabStop() : value(suggestion.value);
      return [entry(suggestion.label, text?.replace(/^([[{])([\]}])$/, `$1${tabStop()}$2`))];
    }
  }
}

/** All plain words are spelt alike, so the source is asked about just one of them. */
function keySpeller(caret: Caret, source: Source): (key: string) => SpeltKey {
  const { quote, hasValue } = caret;
  // A key that has its quotes and its colon leaves nothing to the file's style.
  const { name, separator } =
    quote && hasValue ? { name: `${quote}key${quote}`, separator: "" } : keyOf("key", caret, source);
  const [before = "", after = ""] = name.split("key");
  return (key) => (PLAIN_WORD.test(key) ? { name: before + key + after, separator } : keyOf(key, caret, source));
}

/** Taken from the way in which the source spells a whole object. A key that was begun in quotes keeps them. */
function keyOf(key: string, caret: Caret, source: Source): SpeltKey {
  if (caret.keyword) return { name: key, separator: "=" };
  const object = source.spellValue({ [key]: 0 }, caret.start) ?? "";
  const [, name = key, separator = ": "] = /^\{\s*(.*)(:\s?)0,?\s*\}$/s.exec(object) ?? [];
  return { name: caret.quote && name === key ? caret.quote + key + caret.quote : name, separator };
}
