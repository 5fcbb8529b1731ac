import { type Block, objectOf } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, objectAt, stringAt } from "../../values/access";
import { set } from "../../values/edit";
import type { ObjectValue } from "../../values/value";
import { chat, DOCS, image, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { replaceWithNote } from "../common/message-edits";
import type { Report, Rule } from "../rule";
import { quote } from "../wording";

/** How the base64 text of each format that the API takes begins. */
const FORMATS = [
  { start: /^iVBORw0KGg/, mediaType: "image/png", block: "image" },
  { start: /^\/9j\//, mediaType: "image/jpeg", block: "image" },
  { start: /^R0lGOD/, mediaType: "image/gif", block: "image" },
  { start: /^UklGR.{6}XRUJQ/, mediaType: "image/webp", block: "image" },
  { start: /^JVBERi/, mediaType: "application/pdf", block: "document" },
];

const PNG_START = "iVBORw0KGgoAAAANSUhEUgAA";

/** Anything shorter is taken for a placeholder. */
const ENCODED_FILE = /^[A-Za-z\d+/]{32}/;

export const wrongMediaType: Rule = {
  id: "wrong-media-type",
  level: "error",
  summary: "The bytes of an image or document are of another format than its `media_type` or block says.",
  why:
    "The API reads the first bytes of the data. Take the media type from them, not from a file name. Images go in " +
    "`image` blocks and PDFs in `document` blocks.\n\nOne image format labelled as another is a warning, since the " +
    "API accepted it until late 2025. So is data that begins like none of the formats, such as a saved error page.",
  apiErrors: ["The image was specified using the image/jpeg media type, but the image appears to be a image/png image"],
  source: `${DOCS}/build-with-claude/vision`,
  example: { bad: chat([user(image("image/jpeg", PNG_START))]), good: chat([user(image("image/png", PNG_START))]) },
  blocks: { image: check, document: check },
};

function check(block: Block, _request: Request, report: Report): void {
  const object = objectOf(block);
  const source = objectAt(block.value, "source");
  if (!object || !source) return;
  if (stringAt(source, "type") === "text") checkTextSource(source, report);
  if (stringAt(source, "type") !== "base64") return;
  const data = stringAt(source, "data") ?? "";
  const label = get(source, "media_type");
  const format = FORMATS.find(({ start }) => start.test(data));
  if (format && format.block === block.type && label.kind === "absent" && source.properties.length === 2)
    report({
      at: source,
      message: `A base64 source needs a "media_type". This data is ${format.mediaType}.`,
      fixes: () =>
        fixWith(`Set the media type to "${format.mediaType}"`, "safe", [set(source, "media_type", format.mediaType)]),
    });
  if (label.kind !== "string") return;
  const isTaken = FORMATS.some((each) => each.block === block.type && each.mediaType === label.value);
  if (!format) {
    if (isTaken && ENCODED_FILE.test(data))
      report({
        at: get(source, "data"),
        message: `This data does not begin like ${label.value}. Check what the file really holds.`,
        level: "warning",
        fixes: () => replaceWithNote(block, "manual"),
      });
    return;
  }
  const relabel = label.value === format.mediaType ? [] : [set(source, "media_type", format.mediaType)];
  if (format.block !== block.type)
    report({
      at: label,
      message: `This data is ${format.mediaType}, which needs a block of type "${format.block}", not "${block.type}".`,
      fixes: () =>
        fixWith(`Change the block to "${format.block}"`, "unsafe", [set(object, "type", format.block), ...relabel]),
    });
  else if (relabel.length > 0)
    report({
      at: label,
      message: `This data is ${format.mediaType}, not ${quote(label.value)}.`,
      level: isTaken ? "warning" : "error",
      fixes: () => fixWith(`Change the media type to "${format.mediaType}"`, "safe", relabel),
    });
}

/** Correcting the label instead would have the model read the base64 text. */
function checkTextSource(source: ObjectValue, report: Report): void {
  if (stringAt(source, "media_type") !== "application/pdf" || !stringAt(source, "data")?.startsWith("JVBERi")) return;
  report({
    at: get(source, "type"),
    message: 'A source of type "text" holds plain text. For a PDF, use "base64".',
    covers: [get(source, "media_type")],
    fixes: () => fixWith('Change to "base64"', "safe", [set(source, "type", "base64")]),
  });
}
