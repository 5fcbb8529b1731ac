import { familyOfModelId, spellModelId } from "../../catalog/model-ids";
import { isRecommendable, type Model } from "../../catalog/models";
import type { Request } from "../../request/request";
import { modelValueOf, type Target } from "../../request/target";
import { get } from "../../values/access";
import { type Edit, replace, set } from "../../values/edit";
import type { Value } from "../../values/value";
import type { Fix } from "../rule";

/** The newest model that fits and that anyone may use, from the same family if it has one. */
export function suggestModel(target: Target, near: string, fits: (model: Model) => boolean): Model | undefined {
  const usable = target.models.all.filter((model) => isRecommendable(model) && fits(model));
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
