import type { Request } from "../../request/request";
import { flagAt, get, propertyOf } from "../../values/access";
import type { ObjectValue, Property, Value } from "../../values/value";

/** The output format under its present name or its former one. */
export function outputFormatOf(body: Value): Property | undefined {
  return [propertyOf(get(body, "output_config"), "format"), propertyOf(body, "output_format")].find(
    (property) => property?.value.kind === "object",
  );
}

/** The documents that have citations switched on. */
export function citedDocuments({ conversation }: Request): ObjectValue[] {
  return conversation.messages
    .flatMap(({ blocks }) => blocks.flatMap((block) => [block, ...block.children]))
    .filter(({ type, value }) => type === "document" && flagAt(get(value, "citations"), "enabled"))
    .flatMap(({ value }) => (value.kind === "object" ? value : []));
}
