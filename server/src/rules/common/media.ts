import { get } from "../../values/access";
import { type DraftObject, keep, replace, set } from "../../values/edit";
import type { Value } from "../../values/value";
import type { Fix } from "../rule";
import type { Owner } from "../shape/support/walk";

export const DATA_URL = /^data:([\w.+/-]*)[^,]{0,100};base64,/;
const TEXT_MEDIA = /^text\/|^application\/(json|xml|yaml)$|^image\/svg\+xml$/;

/** The `source` for a URL, a data URL, or base64 text whose media type is given beside it. */
export function mediaSourceOf(value: Value, mediaType?: string): DraftObject | undefined {
  if (value.kind !== "string") return undefined;
  const [prefix, media_type] = DATA_URL.exec(value.value) ?? [];
  if (prefix) return { type: "base64", media_type, data: value.value.slice(prefix.length) };
  if (/^https?:\/\//.test(value.value)) return { type: "url", url: keep(value) };
  return mediaType === undefined ? undefined : { type: "base64", media_type: mediaType, data: keep(value) };
}

/** Repairs base64 data of a kind that its block does not take. Relabelling it would only hide the mistake. */
export function mediaTypeFixes(mediaType: string, [source, block]: Owner[]): Fix[] | undefined {
  if (!source || !block || source.shape.tags[0] !== "base64") return undefined;
  const data = get(source.object, "data");
  if (!TEXT_MEDIA.test(mediaType) || data.kind !== "string") return [];
  const text = { type: "text", media_type: "text/plain", data: Buffer.from(data.value, "base64").toString() };
  const retype = block.shape.tags[0] === "document" ? [] : [set(block.object, "type", "document")];
  return [{ title: "Send the decoded text", safety: "unsafe", edits: [...retype, replace(source.object, text)] }];
}
