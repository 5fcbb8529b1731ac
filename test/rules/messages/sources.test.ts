import { answered, chat, IMAGE, WEB_SEARCH } from "../../support/conversations";
import { at, atKey, flags, quiet, text, toolResult, user } from "../../support/rules";

const PNG = "iVBORw0KGgoAAAANSUhEUgAA";
const shown = (source, type = "image") => chat([user([{ type, source }])]);
const base64 = (media_type, data) => ({ type: "base64", media_type, data });
const GOOD = shown(base64("image/png", PNG));

flags("wrong-media-type", "a PNG labelled JPEG", shown(base64(at("image/jpeg"), PNG)), {
  level: "warning",
  safety: "safe",
  fixed: GOOD,
});
flags("wrong-media-type", "a label that does not exist", shown(base64(at("image/jpg"), PNG)), { fixed: GOOD });
flags("wrong-media-type", "WebP", shown(base64(at("image/png"), "UklGRiQAAABXRUJQVlA4")), {
  level: "warning",
  message: "image/webp",
});
flags("wrong-media-type", "a PDF as an image", shown(base64(at("application/pdf"), "JVBERi0xLjQK")), {
  fixed: shown(base64("application/pdf", "JVBERi0xLjQK"), "document"),
});

flags("invalid-media-source", "a data URL", shown(base64("image/png", at(`data:image/png;base64,${PNG}`))), {
  safety: "safe",
  fixed: GOOD,
});
flags("invalid-media-source", "an address as data", shown(base64("image/png", at(IMAGE.source.url))), {
  fixed: shown(IMAGE.source),
});
flags("invalid-media-source", "no data", shown(base64("image/png", at(""))));
flags("invalid-media-source", "a file that failed to load", shown(base64(null, at(null))), {
  fixed: chat([user([text("[image left out]")])]),
});
flags("invalid-media-source", "printed bytes", shown(base64("image/png", at(`b'${PNG}'`))));
flags("invalid-media-source", "a placeholder", shown(base64("image/png", at("<your image>"))), { level: "warning" });
flags(
  "invalid-media-source",
  "a data URL as an address",
  shown({ type: "url", url: at(`data:image/png;base64,${PNG}`) }),
  { level: "warning", fixed: GOOD },
);
quiet("a file for the ant command", shown(base64("image/png", "@./map.png")));

const pdf = (fields = {}) => ({
  type: "document",
  source: { type: "url", url: "https://example.com/a.pdf" },
  ...fields,
});
const found = (fields = {}) => ({
  type: "search_result",
  source: "https://example.com",
  title: "Oslo",
  content: [text("Rain")],
  ...fields,
});
const CITED = { citations: { enabled: true } };
const CITATION = {
  type: "web_search_result_location",
  cited_text: "Rain",
  encrypted_index: "Eo8B",
  title: null,
  url: "https://example.com",
};
const FORMAT = {
  type: "json_schema",
  schema: { type: "object", properties: { sky: { type: "string" } }, additionalProperties: false },
};
const NEW = { sent: { version: "2026-10-21" } };

flags("conflicting-citations", "on for one document", chat([user([pdf(CITED), pdf({ type: at("document") })])]), {
  fixed: chat([user([pdf(CITED), pdf(CITED)])]),
});
flags(
  "conflicting-citations",
  "off beside web search",
  chat([user([found({ type: at("search_result") })])], { tools: [WEB_SEARCH] }),
);
flags(
  "conflicting-citations",
  "with an output format",
  chat([user([pdf({ [atKey("citations")]: { enabled: true } })])], { output_config: { format: FORMAT } }),
);
quiet("on for documents and off for search results", chat([user([pdf(CITED), found()])]));

flags(
  "citations-in-user-text",
  "in a result",
  answered([toolResult({ content: [text("Rain", { [atKey("citations")]: [CITATION] })] })]),
  {
    ...NEW,
    fixed: answered([toolResult({ content: [text("Rain")] })]),
  },
);
flags(
  "citations-in-user-text",
  "in a search result",
  chat([user([found({ content: [text("Rain", { [atKey("citations")]: [CITATION] })] })])]),
  NEW,
);
quiet("no citations", chat([user([text("Rain", { citations: [] }), text("Wind", { citations: null })])]), NEW);
quiet("citations under the old version", chat([user([text("Rain", { citations: [CITATION] })])]), {
  sent: { version: "2023-06-01" },
});
flags("wrong-media-type", "no label", shown(at(base64(undefined, PNG))), { message: "image/png", safety: "safe" });

const encoded = (bytes) => Buffer.from(bytes).toString("base64");
flags(
  "wrong-media-type",
  "an error page saved as a PDF",
  shown(base64("application/pdf", at(encoded("<!DOCTYPE html><title>Not found</title>"))), "document"),
  { level: "warning" },
);
flags("invalid-media-source", "an empty screenshot", shown(base64("image/png", at(""))), {
  fixed: chat([user([text("[image left out]")])]),
});
flags(
  "unknown-field",
  "a misspelt media type field",
  shown({ type: "base64", [atKey("mediaType")]: "image/png", data: PNG }),
  { fixed: GOOD },
);
flags("oversized-image", "a full-page screenshot", shown(base64("image/png", at(`${PNG}BQAAAC7g`))), {
  message: "1280 by 12000",
});
quiet("a PNG at the limit", shown(base64("image/png", `${PNG}H0AAAB9A`)));

flags("lone-surrogate", "an output that was cut", answered([toolResult({ content: at("Rain \ud83c") })]), {
  fixed: answered([toolResult({ content: "Rain " })]),
});
flags("lone-surrogate", "the second half, in the prompt", chat([], { system: [text(at("\udf0a Be brief."))] }));
quiet("whole emoji", answered([toolResult({ content: "Rain 🌧" })]));

const pdfIn = (type) => shown({ type, media_type: "application/pdf", data: "JVBERi0xLjQK" }, "document");
flags("wrong-media-type", "a PDF in a text source", pdfIn(at("text")), { fixed: pdfIn("base64") });
