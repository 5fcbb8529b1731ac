import { get, getPath, stringAt, typeOf } from "../../../values/access";
import { keep } from "../../../values/edit";
import type { Value } from "../../../values/value";
import { asText, firstField, keepFirstField } from "../../common/drafts";
import { textBlock } from "../../common/fixes";
import { mediaSourceOf } from "../../common/media";
import type { Converted } from "./conversion";

export const MEDIA_KEYS = ["url", "image_url", "image", "file_url", "file_data", "data", "base64", "blob"];
const MEDIA_TYPE_KEYS = ["media_type", "mimeType", "mime_type", "mediaType"];

export function convertMedia(block: Value): Converted {
  const nested = firstField(block, "image_url", "file", "resource");
  const holder = nested?.kind === "object" ? nested : block;
  const location = firstField(holder, ...MEDIA_KEYS);
  const named = firstField(holder, ...MEDIA_TYPE_KEYS);
  const source = location && mediaSourceOf(location, named?.kind === "string" ? named.value : undefined);
  const kind = typeof source?.media_type === "string" ? source.media_type : (stringAt(block, "type") ?? "");
  const type = kind.includes("image") ? "image" : "document";
  return {
    instead: `${type === "image" ? "an" : "a"} "${type}" block with a "source"`,
    draft: source && { type, source },
  };
}

export function convertConverseImage(image: Value): Converted {
  const format = stringAt(image, "format");
  const source = format === undefined ? undefined : mediaSourceOf(getPath(image, "source", "bytes"), `image/${format}`);
  return { instead: 'an "image" block with a "source"', draft: source && { type: "image", source } };
}

export function convertCachePoint(): Converted {
  return { instead: '"cache_control" on the block before it', draft: undefined };
}

/** A whole system message, given where its text belongs. */
export function convertPrompt(message: Value): Converted {
  const content = get(message, "content");
  return { instead: 'a "text" block', draft: typeOf(content) === "string" ? textBlock(keep(content)) : undefined };
}

export function convertText(block: Value): Converted {
  const written = keepFirstField(block, "text", "refusal");
  return { instead: 'a "text" block', draft: written && textBlock(written) };
}

export function convertResource(block: Value): Converted {
  const embedded = get(block, "resource");
  return firstField(embedded, "blob") ? convertMedia(block) : convertText(embedded);
}

export function convertData(block: Value): Converted {
  const isWrapper = stringAt(block, "type") === "json";
  const json = asText((isWrapper && firstField(block, "json", "value", "data")) || block);
  return { instead: 'a "text" block', draft: json === undefined ? undefined : textBlock(json) };
}

export function convertUnsupported(): Converted {
  return { instead: "text, or leave it out", draft: undefined };
}
