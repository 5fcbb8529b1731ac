import { getPath } from "../../values/access";
import { chat, DOCS, image, user } from "../common/examples";
import { replaceWithNote } from "../common/message-edits";
import type { Rule } from "../rule";

const LONGEST_DATA = 10 * 2 ** 20;
const LONGEST_SIDE = 8000;

/** The first 24 bytes of a PNG end with its width and height. */
const PNG_HEADER = /^iVBORw0KGgoAAAANSUhEU[\w+/]{11}/;

export const oversizedImage: Rule = {
  id: "oversized-image",
  level: "error",
  summary: "An image has more than 10 MB of base64 text, or is a PNG with a side above 8,000 pixels.",
  why: `Full-page screenshots are the usual cause. Scale the image down, or cut it into parts. One such image in a history
makes every later request fail.`,
  apiErrors: [
    "image exceeds 10 MB maximum",
    "At least one of the image dimensions exceed max allowed size: 8000 pixels",
  ],
  source: `${DOCS}/build-with-claude/vision`,
  example: {
    bad: chat([user(image("image/png", "iVBORw0KGgoAAAANSUhEUgAABQAAAC7g"))]),
    good: chat([user(image("image/png", "iVBORw0KGgoAAAANSUhEUgAABQAAAALQ"))]),
  },
  blocks: {
    image(block, _request, report) {
      const at = getPath(block.value, "source", "data");
      const excess = at.kind === "string" && excessOf(at.value);
      if (excess)
        report({ at, message: `This image ${excess}. Scale it down.`, fixes: () => replaceWithNote(block, "manual") });
    },
  },
};

function excessOf(data: string): string | undefined {
  if (data.length > LONGEST_DATA) return `has ${data.length} characters of base64, and the limit is ${LONGEST_DATA}`;
  const header = PNG_HEADER.exec(data)?.[0];
  if (!header) return undefined;
  const bytes = Buffer.from(header, "base64");
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (Math.max(width, height) <= LONGEST_SIDE) return undefined;
  return `has ${width} by ${height} pixels, and the limit for a side is ${LONGEST_SIDE}`;
}
