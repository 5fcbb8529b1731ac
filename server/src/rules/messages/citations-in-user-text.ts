import { CURRENT_API_VERSION } from "../../catalog/versions";
import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, isKnown, itemsOf, propertyOf } from "../../values/access";
import { remove } from "../../values/edit";
import type { Value } from "../../values/value";
import { chat, DOCS, text, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { levelSinceNewVersion } from "../common/settings";
import type { Report, Rule } from "../rule";

const QUOTE = text("High tide is at 06:42.");
const CITATION = {
  type: "web_search_result_location",
  cited_text: "06:42",
  encrypted_index: "Eo8B",
  title: null,
  url: "https://example.com",
};

export const citationsInUserText: Rule = {
  id: "citations-in-user-text",
  level: "error",
  summary: "A text block in a user message carries citations.",
  why:
    "Citations belong to the assistant's text. They end up in a user message when an answer is passed on as it came, " +
    "for instance as a tool result. API version 2026-10-21 refuses them there; it is a warning when the version is " +
    "not known.",
  source: `${DOCS}/api/versioning`,
  example: {
    bad: chat([user({ ...QUOTE, citations: [CITATION] })]),
    good: chat([user(QUOTE)]),
    sent: { version: CURRENT_API_VERSION },
  },
  blocks: {
    text(block, request, report) {
      check(block.value, block, request, report);
    },
    search_result(block, request, report) {
      for (const item of itemsOf(get(block.value, "content"))) check(item, block, request, report);
    },
  },
};

function check(textBlock: Value, { message }: Block, { target }: Request, report: Report): void {
  const citations = message.role === "user" ? propertyOf(textBlock, "citations") : undefined;
  const level = citations && itemsOf(citations.value).some(isKnown) && levelSinceNewVersion(target);
  if (!level) return;
  report({
    at: citations,
    message: `From API version ${CURRENT_API_VERSION} on, text in a user message cannot carry "citations". Remove them.`,
    level,
    fixes: () => fixWith('Remove "citations"', "unsafe", [remove(citations)]),
  });
}
