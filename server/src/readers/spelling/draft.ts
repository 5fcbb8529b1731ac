import { type Draft, Kept } from "../../values/edit";
import { toJson } from "../../values/json";
import type { Value } from "../../values/value";
import { indentAt, reindent } from "./lines";
import { type Page, unspellable } from "./page";

const LINE_WIDTH = 100;
const IDENTIFIER = /^[A-Za-z_]\w*$/;

/** `indent` is that of the line on which the text will start. */
export function spellDraft(draft: Draft, indent: string, page: Page): string {
  if (draft instanceof Kept) return spellKept(draft.value, indent, page);
  if (typeof draft === "string") return spellString(draft, page);
  if (typeof draft === "number") return String(draft);
  if (draft === null || typeof draft === "boolean") return page.dialect.words[`${draft}`];
  const inner = indent + page.style.indentUnit;
  if (Array.isArray(draft)) {
    const items = draft.map((item) => spellDraft(item, inner, page));
    return `[${joinEntries(items, "", indent, page)}]`;
  }
  const entries = Object.entries(draft).flatMap(([key, value]) =>
    value === undefined ? [] : spellKey(key, false, page) + spellDraft(value, inner, page),
  );
  return `{${joinEntries(entries, page.style.padding, indent, page)}}`;
}

/** What goes between a pair of brackets. Entries are spelt for one level deeper than `indent`. */
export function joinEntries(entries: string[], padding: string, indent: string, { style }: Page): string {
  if (entries.length === 0) return "";
  const oneLine = padding + entries.join(`,${style.space}`) + padding;
  const fits = style.shortOnOneLine && indent.length + oneLine.length <= LINE_WIDTH && !oneLine.includes("\n");
  if (fits || style.lineEnd === undefined) return oneLine;
  const lines = entries.map((entry) => style.lineEnd + indent + style.indentUnit + entry);
  return lines.join(",") + (style.trailingCommas ? "," : "") + style.lineEnd + indent;
}

/** A key with what separates it from its value. */
export function spellKey(key: string, keyword: boolean, page: Page): string {
  if (keyword) return `${spellName(key)}=`;
  const bare = page.style.bareKeys && page.dialect.bareKey?.test(key) && key !== "__proto__";
  return `${bare ? key : spellString(key, page)}:${page.style.space}`;
}

export function spellName(name: string): string {
  return IDENTIFIER.test(name) ? name : unspellable();
}

export function spellString(text: string, { style }: Page): string {
  const doubleQuoted = JSON.stringify(text);
  if (style.quote === '"' || text.includes("'")) return doubleQuoted;
  return `'${doubleQuoted.slice(1, -1).replaceAll('\\"', '"')}'`;
}

/** The value's own text where this file has it; else its data, spelt anew. */
function spellKept(value: Value, indent: string, page: Page): string {
  const span = value.slot ?? value;
  const { text } = page.source;
  const written = text.slice(span.start, span.end);
  const isOwnText =
    span.source.uri === page.source.uri && (value.slot || !value.derived) && !/^(\.\.\.|\*|$)/.test(written);
  if (isOwnText) {
    page.kept.push(span);
    return reindent(written, indentAt(text, span.start), indent);
  }
  const data = toJson(value);
  return data === undefined ? unspellable() : spellDraft(data, indent, page);
}
