import type { Block } from "../../../request/conversation";
import { getPath } from "../../../values/access";
import type { StringValue } from "../../../values/value";

/** The source type of an image or document that the API has to fetch: `url` or `file`. */
export function remoteSourceOf(block: Block): StringValue | undefined {
  const type = getPath(block.value, "source", "type");
  return type.kind === "string" && (type.value === "url" || type.value === "file") ? type : undefined;
}
