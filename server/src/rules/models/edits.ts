import { familyOfModelId, spellModelId } from "../../catalog/model-ids";
import type { Model } from "../../catalog/models";
import type { Request } from "../../request/request";
import { modelValueOf, type Target } from "../../request/target";
import { contains, get } from "../../values/access";
import { type DraftObject, type Edit, keep, replace, set, unset } from "../../values/edit";
import { toJson } from "../../values/json";
import type { ObjectValue, Value } from "../../values/value";
import type { Fix } from "../rule";

/** Sets keys of an object, and takes out those that are undefined. */
export function change(object: ObjectValue, changes: DraftObject): Edit[] {
  return Object.entries(changes).flatMap(([key, draft]) => {
    if (draft !== undefined) return set(object, key, draft);
    return object.properties.some((property) => property.key === key) ? unset(object, key) : [];
  });
}

/** Changes the object under a key for this request alone: one that is defined elsewhere is overridden by a copy. */
export function changeField(body: ObjectValue, key: string, changes: DraftObject): Edit[] {
  const field = get(body, key);
  if (field.kind !== "object") return [set(body, key, changes)];
  if (field.open || contains(body, field)) return change(field, changes);
  const kept = field.properties.map(({ key, value }) => [key, toJson(value) ?? keep(value)]);
  return [set(body, key, { ...Object.fromEntries(kept), ...changes })];
}

export function removeField(object: ObjectValue, key: string, safety: Fix["safety"], consequence = ""): Fix {
  return { title: `Remove "${key}"${consequence && `, ${consequence}`}`, safety, edits: [unset(object, key)] };
}

/** The newest model that fits and that anyone may use, from the same family if it has one. */
export function suggestModel(target: Target, near: string, fits: (model: Model) => boolean): Model | undefined {
  const usable = target.models.all.filter((model) => model.lifecycle === "active" && !model.restricted && fits(model));
  return usable.find(({ id }) => familyOfModelId(id) === familyOfModelId(near)) ?? usable[0];
}

/** Offers a model that fits, when the request names its own. */
export function switchModel({ subject, root, target }: Request, fits: (model: Model) => boolean): Fix[] {
  const written = modelValueOf(subject, root);
  if (written.kind !== "string" || target.switched) return [];
  const model = suggestModel(target, written.value, fits);
  if (!model) return [];
  const id = spellModelId(model, target.platform, written.value);
  return [{ title: `Switch to ${id}, which accepts this`, safety: "manual", edits: [setModel(root, written, id)] }];
}

/** Overrides the holder's own `model`. An id that is written outside the holder is replaced where it stands. */
export function setModel(holder: Value, written: Value, id: string): Edit {
  return holder.kind === "object" && get(holder, "model") === written ? set(holder, "model", id) : replace(written, id);
}
