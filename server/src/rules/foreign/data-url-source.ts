import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, objectAt, stringAt } from "../../values/access";
import { replace } from "../../values/edit";
import type { Report, Rule } from "../rule";
import { EXAMPLE_REQUEST } from "./examples";
import { splitDataUrl } from "./media";

const PIXEL = "R0lGODlhAQABAAAAACw=";

export const dataUrlSource: Rule = {
  id: "data-url-source",
  level: "error",
  summary: "An image or document is given as a `data:` URL.",
  why: `Browsers and OpenAI's API pass files around as \`data:\` URLs. Claude takes the bare base64 text under \`data\`,
with the media type beside it, and fetches only web addresses from a \`url\` source.`,
  apiErrors: ["invalid base64 data", "Only HTTPS URLs are supported"],
  source: "https://platform.claude.com/docs/en/build-with-claude/vision",
  example: { bad: exampleWith(`data:image/gif;base64,${PIXEL}`), good: exampleWith(PIXEL) },
  blocks: { image: check, document: check },
};

function check(block: Block, _request: Request, report: Report): void {
  const source = objectAt(block.value, "source");
  const type = source && stringAt(source, "type");
  if (!source || (type !== "base64" && type !== "url")) return;
  const written = get(source, type === "url" ? "url" : "data");
  const inline = written.kind === "string" ? splitDataUrl(written.value) : undefined;
  if (!inline) return;
  const edits = [replace(source, { type: "base64", media_type: inline.mediaType, data: inline.data })];
  report({
    at: written,
    message: 'A source cannot be a data: URL. Use the type "base64", with only the text after the comma under "data".',
    covers: [source],
    fixes: () => [{ title: "Take the data out of the URL", safety: "safe", edits }],
  });
}

function exampleWith(data: string) {
  const image = { type: "image", source: { type: "base64", media_type: "image/gif", data } };
  return { ...EXAMPLE_REQUEST, messages: [{ role: "user", content: [image] }] };
}
