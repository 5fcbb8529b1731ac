import { type ObjectShape, type Shape, shapeOfRole } from "../../../catalog/request-shape";
import type { Request } from "../../../request/request";
import type { Level } from "../../../request/settings";
import { quote } from "../../wording";
import type { FieldsMismatch, ShapeContext } from "./walk";

const SERVER_PRODUCED = /^(server_tool_use|mcp_tool_(use|listing)|compaction|fallback|\w+_tool_result|\w+_location)$/;

/** What a message calls an object: `a user message`, `a "text" block`, `"thinking" of type "adaptive"`. */
export function describeObject(object: ObjectShape, place: ShapeContext): string {
  const [tag] = object.tags;
  if (object.name === "Request") return "a request";
  if (tag === undefined) return describePlace(place);
  if (object.fields.has("role")) return `${tag === "assistant" ? "an" : "a"} ${tag} message`;
  if (isToolShape(place.shape)) return tag === "custom" ? "a custom tool" : `the ${tag} tool`;
  if (isBlockShape(place.shape)) return `a ${quote(tag)} block`;
  return place.shape.tagKey ? `${describePlace(place)} of type ${quote(tag)}` : describePlace(place);
}

/** What a message calls a place: `"max_tokens"`, or `an item of "tools"`. */
export function describePlace({ owners: [owner], list }: ShapeContext): string {
  if (!owner) return list ? "an item of this list" : "this value";
  return list ? `an item of ${quote(owner.property.key)}` : quote(owner.property.key);
}

export function isToolShape(shape: Shape): boolean {
  return shape.untagged?.name === "Tool";
}

export function isBlockShape(shape: Shape): boolean {
  return shape.tagged.get("text")?.name === "TextBlockParam";
}

/** The blocks that a user or assistant message can hold. */
export function messageBlockShape(): Shape {
  return shapeOfRole("message").tagged.get("user")?.fields.get("content")?.shape.items as Shape;
}

export function isInResult({ owners: [owner] }: ShapeContext): boolean {
  return owner?.shape.name === "ToolResultBlockParam" && owner.property.key === "content";
}

/** The API wrote it, and takes back what it wrote even when the SDK's types do not know all of it. */
export function isServerProduced({ owners }: ShapeContext, object?: ObjectShape): boolean {
  return [object, ...owners.map(({ shape }) => shape)].some((each) => SERVER_PRODUCED.test(each?.tags[0] ?? ""));
}

/** The level of something that is not Claude's. Gateways and other makers have fields and types of their own. */
export function foreignLevel({ target }: Request): Level {
  return target.otherMaker || target.platform === "gateway" ? "warning" : "error";
}

/** The object is a message, or lies in one. */
export function isInMessage({ object, owners }: FieldsMismatch): boolean {
  return [object, ...owners.map(({ shape }) => shape)].some(({ fields }) => fields.has("role"));
}
