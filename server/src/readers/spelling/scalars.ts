import { lazy } from "../../common/lazy";
import { contains } from "../../values/access";
import { type Draft, type Edit, Kept, type TextEdit } from "../../values/edit";
import { toJson } from "../../values/json";
import type { Source } from "../../values/source";
import { mergeTextEdits } from "../../values/text-edits";
import type { Json, Property, Range, Value } from "../../values/value";
import type { TextFile } from "../reader";
import { attempt, unspellable } from "./page";

/** How a language rewrites one key or one scalar in place. Either may give up through `unspellable`. */
export interface ScalarSyntax {
  comments(): Range[];
  spellKey(property: Property, key: string): TextEdit[];
  spellScalar(written: Range, data: Json): TextEdit[];
}

/** The source of a language with `#` comments, in which fixes replace keys and scalars but add or remove nothing. */
export function scalarSource({ uri, text }: TextFile, syntax: ScalarSyntax): Source {
  return {
    uri,
    text,
    lineComment: "#",
    comments: lazy(() => syntax.comments()),
    spellEdits: (edits) => attempt(() => mergeTextEdits(edits.flatMap((edit) => spell(edit, syntax)))),
    spellValue: () => undefined,
  };
}

function spell(edit: Edit, syntax: ScalarSyntax): TextEdit[] {
  if (edit.kind === "rename") return syntax.spellKey(edit.property, edit.key);
  if (edit.kind === "replace") return syntax.spellScalar(scalar(edit.value), dataOf(edit.draft));
  if (edit.kind !== "set") return unspellable();
  const { object, key, draft } = edit;
  const property = object.properties.find((each) => each.key === key);
  // What an alias or a merge key brings in has other users.
  if (!property || object.slot || !contains(object, property)) return unspellable();
  return syntax.spellScalar(property.value.slot ?? scalar(property.value), dataOf(draft));
}

function scalar(value: Value): Value {
  return "value" in value && !value.derived ? value : unspellable();
}

function dataOf(draft: Draft): Json {
  if (draft === null || typeof draft !== "object") return draft;
  if (Array.isArray(draft)) return draft.map(dataOf);
  if (draft instanceof Kept) {
    const data = toJson(draft.value);
    return data === undefined ? unspellable() : data;
  }
  const entries = Object.entries(draft).flatMap(([key, value]) => (value === undefined ? [] : [[key, dataOf(value)]]));
  return Object.fromEntries(entries);
}
