import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, objectAt, stringAt } from "../../values/access";
import { replace } from "../../values/edit";
import type { ObjectValue, StringValue, Value } from "../../values/value";
import { chat, DOCS, image, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { DATA_URL, mediaSourceOf } from "../common/media";
import { replaceWithNote } from "../common/message-edits";
import type { Fault, Report, Rule } from "../rule";

/** Mistakes show at the start, and reading all of a large file at each keystroke would cost more than the whole check. */
const INSPECTED_LENGTH = 256;

export const invalidMediaSource: Rule = {
  id: "invalid-media-source",
  level: "error",
  summary: "The `data` of an image or document is not plain base64, or its `url` is not an HTTPS address.",
  why:
    "A `base64` source takes the encoded bytes alone, without the `data:` prefix of a data URL. An address needs a " +
    "`url` source.\n\nIt is a warning for data that looks like a placeholder, and for a `url` that is not HTTPS. A " +
    "value that starts with `@` is left alone, since the `ant` command reads it from a file.",
  apiErrors: ["invalid base64 data"],
  source: `${DOCS}/build-with-claude/vision`,
  example: {
    bad: chat([user(image("image/gif", "data:image/gif;base64,R0lGODlh"))]),
    good: chat([user(image("image/gif", "R0lGODlh"))]),
  },
  blocks: { image: check, document: check },
};

function check(block: Block, _request: Request, report: Report): void {
  const source = objectAt(block.value, "source");
  const type = source && stringAt(source, "type");
  if (!source || (type !== "base64" && type !== "url")) return;
  const written = get(source, type === "url" ? "url" : "data");
  if (written.kind === "null" && type === "base64") report(emptyFault(written, source, block));
  if (written.kind !== "string" || written.value.startsWith("@")) return;
  const fault = type === "url" ? urlFault(written, source) : dataFault(written, source, block);
  if (fault) report(fault);
}

function emptyFault(at: Value, source: ObjectValue, block: Block): Fault {
  const message = '"data" is empty. Give it the base64 text of the file.';
  return { at, message, covers: [source], fixes: () => replaceWithNote(block, "unsafe") };
}

function dataFault(at: StringValue, source: ObjectValue, block: Block): Fault | undefined {
  const start = at.value.slice(0, INSPECTED_LENGTH);
  if (start === "") return emptyFault(at, source, block);
  if (!/[^\w+/=\s-]/.test(start)) return undefined;
  if (DATA_URL.test(start))
    return {
      at,
      message: '"data" takes plain base64, not a data URL. Remove everything up to the comma.',
      fixes: () => fixWith('Remove the "data:" prefix', "safe", [replace(at, at.value.replace(DATA_URL, ""))]),
    };
  if (start.startsWith("https://"))
    return {
      at,
      message: '"data" takes base64, not an address. Use a source of type "url".',
      fixes: () => fixWith('Use a source of type "url"', "safe", [replace(source, { type: "url", url: at.value })]),
    };
  const isPlaceholder = /^[$<{%]|\.\.\.|…/.test(start);
  return {
    at,
    message: '"data" is not base64. Encode the bytes of the file.',
    level: isPlaceholder ? "warning" : "error",
  };
}

function urlFault(at: StringValue, source: ObjectValue): Fault | undefined {
  if (!/^(data|http|file|blob):/.test(at.value)) return undefined;
  const inline = DATA_URL.test(at.value) && mediaSourceOf(at);
  return {
    at,
    message: 'The API fetches only HTTPS addresses. Send any other file in a source of type "base64".',
    level: "warning",
    fixes: () => (inline ? fixWith('Use a source of type "base64"', "safe", [replace(source, inline)]) : []),
  };
}
