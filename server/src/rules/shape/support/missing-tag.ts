import type { ObjectShape } from "../../../catalog/request-shape";
import { toolTypes } from "../../../catalog/tool-types";
import { capitalise } from "../../../common/text";
import { get, propertiesOf, stringAt } from "../../../values/access";
import { keep, rename, replace, set } from "../../../values/edit";
import type { Fault, Fix } from "../../rule";
import { quote, quoteList } from "../../wording";
import { describePlace, isServerProduced, messageBlockShape } from "./place";
import type { FieldsMismatch, TagMismatch } from "./walk";

/** An object without the `type` or `role` that says what it is. */
export function tagFault(mismatch: TagMismatch): Fault {
  const { value, shape, tagKey } = mismatch;
  const block = tagKey === "role" ? stringAt(value, "type") : undefined;
  if (block !== undefined && messageBlockShape().tagged.has(block)) return looseBlockFault(mismatch, block);
  const misnamed = propertiesOf(value).find((each) => each.value.kind === "string" && isTagUnder(each, mismatch));
  const [meant, rival] = shape.objects.filter(
    (object) => fits(object, mismatch) && !isServerProduced(mismatch, object),
  );
  const tag = tagKey === "type" && (!rival || meant?.name === "ToolChoiceAuto") ? meant?.tags[0] : undefined;
  const tags = shape.tagged.size > 6 ? "" : `: ${quoteList([...shape.tagged.keys()])}`;
  const fixes = (): Fix[] => {
    if (misnamed)
      return [
        { title: `Rename ${quote(misnamed.key)} to "${tagKey}"`, safety: "unsafe", edits: [rename(misnamed, tagKey)] },
      ];
    return tag ? [{ title: `Add "type": "${tag}"`, safety: "unsafe", edits: [set(value, tagKey, tag)] }] : [];
  };
  const advice = tag && !misnamed ? `, here "${tag}"` : tags;
  return { at: value, message: `${capitalise(describePlace(mismatch))} needs a "${tagKey}"${advice}.`, fixes };
}

/** A built-in tool given by its name alone, which makes it a custom tool without a schema. */
export function untypedToolFault({ value, object }: FieldsMismatch): Fault | undefined {
  const isBare = ["type", "description", "input_schema"].every((key) => get(value, key).kind === "absent");
  const name = object.name === "Tool" && isBare ? stringAt(value, "name") : undefined;
  const type = name && toolTypes().find((each) => each.name === name)?.type;
  if (!type) return undefined;
  return {
    at: value,
    message: `The built-in "${name}" tool needs a "type", such as "${type}". A custom tool needs "input_schema".`,
    covers: [value],
    fixes: () => [{ title: `Add "type": "${type}"`, safety: "unsafe", edits: [set(value, "type", type)] }],
  };
}

/** A key such as `kind` or `Role`, which no branch has, with a tag as its value. */
function isTagUnder({ key }: { key: string }, { value, shape }: TagMismatch): boolean {
  return shape.tagged.has(stringAt(value, key) ?? "") && !shape.objects.some(({ fields }) => fields.has(key));
}

function fits({ fields, required }: ObjectShape, { value, tagKey }: TagMismatch): boolean {
  const hasRequired = required.every((key) => key === tagKey || get(value, key).kind !== "absent");
  return hasRequired && value.properties.every(({ key }) => fields.has(key));
}

function looseBlockFault({ value }: TagMismatch, block: string): Fault {
  const role = /tool_use|thinking/.test(block) ? "assistant" : "user";
  const edits = [replace(value, { role, content: [keep(value)] })];
  return {
    at: value,
    message: `A ${quote(block)} block cannot stand among the messages. Put it in a message with the role "${role}".`,
    fixes: () => [{ title: "Wrap the block in a message", safety: "unsafe", edits }],
  };
}
