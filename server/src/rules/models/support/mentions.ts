import { spellModelId } from "../../../catalog/model-ids";
import type { Model } from "../../../catalog/models";
import type { Request } from "../../../request/request";
import { modelValueOf, type Target } from "../../../request/target";
import { get, itemsOf } from "../../../values/access";
import type { ObjectValue, StringValue } from "../../../values/value";
import { setModel, suggestModel } from "../../common/model-fixes";
import { familyOf } from "../../common/tools";
import type { Fix } from "../../rule";

/** A place that names a model: the request itself, an advisor tool or a fallback. */
export interface Mention {
  holder: ObjectValue;
  at: StringValue;
  /** What is written there, or the model that the request is switched to. */
  id: string;
  model: Model | undefined;
}

export function modelMentions(body: ObjectValue, { subject, target, tools }: Request): Mention[] {
  const advisors = tools.filter((tool) => familyOf(tool) === "advisor").map(({ value }) => value);
  return [body, ...advisors, ...itemsOf(get(body, "fallbacks"))].flatMap((holder) => {
    const at = holder === body ? modelValueOf(subject, body) : get(holder, "model");
    if (holder.kind !== "object" || at.kind !== "string") return [];
    const id = (holder === body && target.switched && target.modelId) || at.value;
    return { holder, at, id, model: target.models.find(id) };
  });
}

/** The id of the model to move to, in the request's spelling. */
export function successorOf({ id, model }: Mention, target: Target): string | undefined {
  const named = model?.replacement ? target.models.find(model.replacement) : undefined;
  const successor = named?.lifecycle === "active" ? named : suggestModel(target, id, () => true);
  return successor && spellModelId(successor, target.platform, id);
}

/** Nothing is offered for a model that is only switched to, as it is not in the text. */
export function successorFixes({ holder, at, id }: Mention, successor: string | undefined): Fix[] {
  if (!successor || id !== at.value) return [];
  return [{ title: `Switch to ${successor}`, safety: "manual", edits: [setModel(holder, at, successor)] }];
}
