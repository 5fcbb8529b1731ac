import type { Model } from "../../catalog/models";
import type { ObjectShape } from "../../catalog/request-shape";
import { findToolType, modelSupport, toolTypes } from "../../catalog/tool-types";
import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { isSpeaker, roleOfBlock } from "../../rules/common/blocks";
import { isThinkingOff, thinkingTypeOf } from "../../rules/common/settings";
import { get, stringAt } from "../../values/access";

/** The tags that this request's model and platform take, each with its object. Tool types come newest first. */
export function acceptedTags(tagged: Map<string, ObjectShape>, request: Request): [string, ObjectShape][] {
  const order = toolTypes().map(({ type }) => type);
  return [...tagged]
    .filter(([tag, object]) => acceptsTag(tag, object, request))
    .sort(([first], [second]) => order.indexOf(first) - order.indexOf(second));
}

export function acceptsEffort(effort: string, { target: { model }, root }: Request): boolean {
  return (model?.efforts?.includes(effort) ?? true) && !clash(thinkingTypeOf(root), effort, model);
}

/** Whether a block's message could hold it with this type. */
export function fitsRole(type: string, block: Block | undefined): boolean {
  const role = block?.message.role;
  return !block || !isSpeaker(role) || (roleOfBlock({ ...block, type }) ?? role) === role;
}

function acceptsTag(tag: string, { name }: ObjectShape, { target: { model, platform }, root }: Request): boolean {
  if (name === "ToolChoiceAny" || name === "ToolChoiceTool")
    return model?.forcedToolUse !== false && thinkingTypeOf(root) !== "enabled";
  if (name === "SystemMessageParam") return model?.systemMessages !== false;
  if (name.startsWith("ThinkingConfig"))
    return (
      (model?.thinkingTypes?.includes(tag) ?? true) &&
      !clash(tag, stringAt(get(root, "output_config"), "effort"), model)
    );
  const toolType = findToolType(tag);
  if (!toolType) return true;
  if (toolType.type !== tag || toolType.missingOn?.includes(platform)) return false;
  return !model || modelSupport(toolType, model, platform) === "yes";
}

/** Some models go without thinking only at the lower effort levels. */
function clash(thinking: string | undefined, effort: string | undefined, model: Model | undefined): boolean {
  return isThinkingOff(thinking) && effort !== undefined && model?.thinkingOffEfforts?.includes(effort) === false;
}
