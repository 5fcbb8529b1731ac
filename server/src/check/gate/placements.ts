import { contains, entryOf, isKnown, spanOf } from "../../values/access";
import { type Draft, type Edit, Kept, keep, keptIn, remove, replace, set } from "../../values/edit";
import { pathTo } from "../../values/path";
import type { Value } from "../../values/value";

/** Moves a rule's edit to one of the places where it can be written. `root` is the request that it is about. */
export type Placement = (edit: Edit, root: Value) => Edit;

/** The places to try, best first. A constant keeps its type, so a new shape goes where the constant is used. */
export function placementsFor(edits: Edit[]): Placement[] {
  const isReshaping = (edit: Edit): boolean => {
    const value = overwrittenBy(edit);
    return value?.slot !== undefined && "draft" in edit && value.kind !== kindOf(edit.draft);
  };
  return edits.some(isReshaping) ? [atUse, atDefinition] : [atDefinition, atUse];
}

/** Changes the value where it is written, for all who use it. */
function atDefinition(edit: Edit): Edit {
  if (edit.kind === "unset") {
    const property = entryOf(edit.object, edit.key);
    return property ? remove(property) : edit;
  }
  const value = overwrittenBy(edit);
  if (!value || !("draft" in edit) || !isKnown(value) || value.derived) return edit;
  return replace(value, value.slot ? withOwnText(edit.draft, value) : edit.draft);
}

/** Overrides the value where this request takes it in. */
function atUse(edit: Edit, root: Value): Edit {
  const value = overwrittenBy(edit);
  if (edit.kind === "set" && value && !value.slot && contains(edit.object, value)) return atDefinition(edit);
  if (edit.kind !== "replace" || (!edit.value.slot && contains(root, edit.value))) return edit;
  const steps = pathTo(root, (node) => node === edit.value) ?? [];
  const owner = steps.at(-2)?.value ?? root;
  const { property } = steps.at(-1) ?? {};
  if (property && owner.kind === "object") return property.varies ? edit : set(owner, property.key, edit.draft);
  const { slot } = edit.value;
  return slot && steps.length > 0 ? replace({ kind: "unknown", ...spanOf(slot) }, edit.draft) : edit;
}

export function overwrittenBy(edit: Edit): Value | undefined {
  if (edit.kind === "replace") return edit.value;
  return edit.kind === "set" ? entryOf(edit.object, edit.key)?.value : undefined;
}

/** In a value's own definition, its name cannot stand for it. */
function withOwnText(draft: Draft, value: Value): Draft {
  if (keptIn(draft).every((kept) => kept !== value)) return draft;
  if (draft instanceof Kept) return keep({ ...value, slot: undefined });
  if (Array.isArray(draft)) return draft.map((item) => withOwnText(item, value));
  const entries = Object.entries(draft ?? {}).map(([key, each]) => [key, each && withOwnText(each, value)]);
  return Object.fromEntries(entries);
}

function kindOf(draft: Draft): string {
  if (draft instanceof Kept) return "kept";
  return draft === null ? "null" : Array.isArray(draft) ? "array" : typeof draft;
}
