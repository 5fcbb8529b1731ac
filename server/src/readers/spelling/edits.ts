import { contains } from "../../values/access";
import { type Draft, type Edit, editedSpan, type TextEdit } from "../../values/edit";
import { mergeTextEdits } from "../../values/text-edits";
import type { ArrayValue, ObjectValue, Property, Range, Value } from "../../values/value";
import { removeAssignment } from "./assignments";
import { commentAfter, commentsAbove, commentsAboveLine, keepingComments } from "./comments";
import type { Literal } from "./dialect";
import { spellDraft, spellKey, spellName, spellString } from "./draft";
import { type Addition, type EntryChanges, spellEntryChanges, withComma } from "./entries";
import { editJoined, isJoined } from "./joined-strings";
import { indentAt, reindent } from "./lines";
import { type Page, unspellable } from "./page";
import {
  hasKeyTwice,
  indexOfUnsetKey,
  isOwn,
  isSpread,
  isSpreadEntry,
  type LiteralEntry,
  literalOf,
  placeOfItem,
  placeOfProperty,
} from "./places";

interface Batch {
  page: Page;
  textEdits: TextEdit[];
  /** By the literal's start. */
  literals: Map<number, EntryChanges>;
}

export function spellEdits(edits: Edit[], pageAt: (offset: number) => Page): TextEdit[] {
  const [first] = edits;
  if (!first) return [];
  const page = pageAt(editedSpan(first).start);
  const batch: Batch = { page, textEdits: [], literals: new Map() };
  for (const edit of edits) plan(edit, batch);
  const entryEdits = [...batch.literals.values()].flatMap((changes) => spellEntryChanges(changes, page));
  const spelt = [
    ...batch.textEdits.flatMap((edit) => [...commentsAboveLine(edit, page), edit]),
    ...entryEdits.map((edit) => keepingComments(edit, page)),
  ];
  return mergeTextEdits(spelt) ?? unspellable();
}

function plan(edit: Edit, batch: Batch): void {
  const { page } = batch;
  if (edit.kind === "set") planSet(edit.object, edit.key, edit.draft, batch);
  else if (edit.kind === "unset") planUnset(edit.object, edit.key, batch);
  else if (edit.kind === "replace") planReplace(edit.value, edit.draft, batch);
  else if (edit.kind === "rename") planRename(edit.property, edit.key, batch);
  else if (edit.kind === "move") planMove(edit.item, edit.array, edit.before, batch);
  else if (edit.kind === "insert")
    for (const draft of edit.drafts)
      addItem(edit.array, edit.before, { spell: (indent) => spellDraft(draft, indent, page) }, batch);
  else if (edit.entry.kind === "property") planRemove(edit.entry, batch);
  else removeAt(placeOfItem(edit.entry, page), batch);
}

function planSet(object: ObjectValue, key: string, draft: Draft, batch: Batch): void {
  const { page } = batch;
  const property = object.properties.find((each) => each.key === key);
  const spell = (indent: string): string => spellDraft(draft, indent, page);
  if (!property) addProperty(object, key, spell, batch);
  else if (property.varies) unspellable();
  else if (isSpread(property, object, page)) overrideSpread(object, key, spell, batch);
  else if (property.value.derived || object.derived) unspellable();
  else if (property.value.start === property.valueStart && property.value.end === property.end && !property.value.slot)
    planReplace(property.value, draft, batch);
  else {
    const lead = isShorthand(property) ? spellKey(key, false, page) : "";
    overwrite({ start: property.valueStart, end: property.end }, lead, draft, batch);
  }
}

function planUnset(object: ObjectValue, key: string, batch: Batch): void {
  const property = object.properties.find((each) => each.key === key);
  if (!property) return;
  const { page } = batch;
  if (!isSpread(property, object, page) || contains(object, property)) planRemove(property, batch);
  else overrideSpread(object, key, () => page.dialect.absent ?? unspellable(), batch);
}

function planReplace(value: Value, given: Draft, batch: Batch): void {
  if (value.derived) unspellable();
  const draft = value.kind === "string" && value.prefix && typeof given === "string" ? value.prefix + given : given;
  if (value.kind === "string" && typeof draft === "string" && isJoined(value, batch.page))
    batch.textEdits.push(editJoined(value, draft, batch.page));
  else overwrite(value, "", draft, batch);
}

function planRemove(property: Property, batch: Batch): void {
  const place = placeOfProperty(property, batch.page);
  if (place && hasKeyTwice(place.literal, property.key, batch.page)) unspellable();
  if (place) removeAt(place, batch);
  else batch.textEdits.push(removeAssignment(property, batch.page));
}

function planRename(property: Property, key: string, { page, textEdits }: Batch): void {
  const { start, keyEnd } = property;
  const written = page.source.text.slice(start, keyEnd);
  if (isShorthand(property) && written === property.key)
    textEdits.push({ start, end: start, text: spellKey(key, false, page) });
  else if (/^["']/.test(written)) textEdits.push({ start, end: keyEnd, text: spellString(key, page) });
  else if (written !== property.key) unspellable();
  else {
    const place = placeOfProperty(property, page) ?? (page.source.text[start - 1] === "." ? undefined : unspellable());
    const mayQuote = place && !place.literal.keywords && !page.dialect.bareKey?.test(key);
    textEdits.push({ start, end: keyEnd, text: mayQuote ? spellString(key, page) : spellName(key) });
  }
}

function planMove(item: Value, array: ArrayValue, before: Value | undefined, batch: Batch): void {
  const { source, kept } = batch.page;
  const { literal, index, entry } = placeOfItem(item, batch.page);
  const { end } = withComma(entry, batch.page);
  const above = commentsAbove(source, entry);
  const after = commentAfter(source, end);
  const textOf = (range: Range): string => source.text.slice(range.start, range.end);
  kept.push(entry, ...above, ...(after ? [after] : []));
  changesOf(literal, batch).removals.set(index, { start: above[0]?.start ?? entry.start, end: after?.end ?? end });
  const spell = (indent: string): string => reindent(textOf(entry), indentAt(source.text, entry.start), indent);
  addItem(array, before, { spell, above: above.map(textOf), after: after && textOf(after) }, batch);
}

function overwrite({ start, end }: Range, lead: string, draft: Draft, { page, textEdits }: Batch): void {
  const { text } = page.source;
  const quote = text[start];
  // A string keeps its own quotes in a file that mixes them.
  const own: Page =
    typeof draft === "string" && (quote === '"' || quote === "'") ? { ...page, style: { ...page.style, quote } } : page;
  textEdits.push({ start, end, text: lead + spellDraft(draft, indentAt(text, start), own) });
}

function addProperty(object: ObjectValue, key: string, spellValue: Addition["spell"], batch: Batch): void {
  const literal = literalOf(object, batch.page);
  const spell = (indent: string): string => spellKey(key, literal.keywords === true, batch.page) + spellValue(indent);
  const changes = changesOf(literal, batch);
  // The key may be written although it is not sent, and must not be there twice.
  const index = indexOfUnsetKey(literal, key, batch.page);
  const unset = literal.entries[index];
  if (unset) removeAt({ literal, index, entry: unset }, batch);
  changes.additions.push({ before: literal.entries.length, spell });
}

/** An added entry wins over a spread, but not over code that sets the key later. */
function overrideSpread(object: ObjectValue, key: string, spellValue: Addition["spell"], batch: Batch): void {
  if (!literalOf(object, batch.page).entries.some((entry) => isSpreadEntry(entry, batch.page))) unspellable();
  addProperty(object, key, spellValue, batch);
}

function addItem(array: ArrayValue, before: Value | undefined, item: Omit<Addition, "before">, batch: Batch): void {
  if (before) {
    const { literal, index } = placeOfItem(before, batch.page);
    changesOf(literal, batch).additions.push({ ...item, before: index });
    return;
  }
  const literal = literalOf(array, batch.page);
  const last = array.items.at(-1);
  const lastSpan = last?.slot ?? last;
  // An item that is pushed later would still come after the new one.
  const endsHere =
    !lastSpan || (isOwn(lastSpan, batch.page) && literal.start < lastSpan.start && lastSpan.end < literal.end);
  if (!endsHere) unspellable();
  changesOf(literal, batch).additions.push({ ...item, before: literal.entries.length });
}

function removeAt({ literal, index, entry }: LiteralEntry, batch: Batch): void {
  changesOf(literal, batch).removals.set(index, withComma(entry, batch.page));
}

function changesOf(literal: Literal, { literals }: Batch): EntryChanges {
  const changes = literals.get(literal.start) ?? { literal, removals: new Map(), additions: [] };
  literals.set(literal.start, changes);
  return changes;
}

function isShorthand(property: Property): boolean {
  return property.valueStart === property.start;
}
