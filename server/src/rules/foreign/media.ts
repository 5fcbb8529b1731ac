import { get } from "../../values/access";
import { type DraftObject, keep, replace, set } from "../../values/edit";
import type { Value } from "../../values/value";
import type { Fix } from "../rule";
import type { Owner } from "../shape/walk";

const DATA_URL = /^data:([^;,]+)(?:;[^;,]+)*?;base64,/;
const TEXT_MEDIA = /^text\/|^application\/(json|xml|yaml)$/;

/** The `source` for a URL, a data URL, or base64 text whose media type is given beside it. */
export function sourceOf(value: Value, mediaType?: string): DraftObject | undefined {
  if (value.kind !== "string") return undefined;
  const inline = splitDataUrl(value.value);
  if (inline) return { type: "base64", media_type: inline.mediaType, data: inline.data };
  if (/^https?:\/\//.test(value.value)) return { type: "url", url: keep(value) };
  return mediaType === undefined ? undefined : { type: "base64", media_type: mediaType, data: keep(value) };
}

export function splitDataUrl(url: string): { mediaType: string; data: string } | undefined {
  const match = url.startsWith("data:") ? DATA_URL.exec(url) : null;
  return match?.[1] ? { mediaType: match[1], data: url.slice(match[0].length) } : undefined;
}

/** Repairs base64 data of a kind that its block does not take. Relabelling it would only hide the mistake. */
export function mediaTypeFixes(mediaType: string, [source, block]: Owner[]): Fix[] | undefined {
  if (!source || !block || source.shape.tags[0] !== "base64") return undefined;
  const type = mediaType.startsWith("image/") ? "image" : "document";
  const retype = block.shape.tags[0] === type ? [] : [set(block.object, "type", type)];
  const data = get(source.object, "data");
  if (TEXT_MEDIA.test(mediaType) && data.kind === "string") {
    const text = { type: "text", media_type: "text/plain", data: Buffer.from(data.value, "base64").toString() };
    return [{ title: "Send the decoded text", safety: "unsafe", edits: [...retype, replace(source.object, text)] }];
  }
  const isTaken = /^image\/(jpeg|png|gif|webp)$|^application\/pdf$/.test(mediaType);
  return isTaken && retype[0] ? [{ title: `Change the block to "${type}"`, safety: "unsafe", edits: retype }] : [];
}
