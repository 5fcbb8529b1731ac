import { type Block, objectOf } from "../../request/conversation";
import type { Request } from "../../request/request";
import { propertyOf } from "../../values/access";
import { set, unset } from "../../values/edit";
import type { JsonObject } from "../../values/value";
import { headOf } from "../common/blocks";
import { citableBlocks, isCited } from "../common/citations";
import { chat, DOCS, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { outputFormatOf } from "../common/settings";
import type { Fault, Report, Rule } from "../rule";

export const conflictingCitations: Rule = {
  id: "conflicting-citations",
  level: "error",
  summary: "Citations are on for only some sources, or on together with an output format.",
  why:
    "Citations are on for all of a request's documents or for none, and the same goes for its search results. Beside " +
    "the web search tool, search results must have them on. An answer with citations cannot follow an output format.",
  source: `${DOCS}/build-with-claude/citations`,
  example: { bad: chat([user(table(true), table(false))]), good: chat([user(table(true), table(true))]) },
  subject(request, report) {
    const sources = citableBlocks(request);
    if (sources.length > 0) check(sources, request, report);
  },
};

function check(sources: Block[], { body, tools }: Request, report: Report): void {
  const cited = sources.filter((block) => isCited(block) === true);
  if (body && outputFormatOf(body)) {
    if (cited[0])
      report(faultAt(cited[0], "Citations cannot be combined with an output format. Remove one of the two.", cited));
    return;
  }
  const searchesWeb = tools.some(({ type }) => type?.startsWith("web_search_"));
  for (const type of ["document", "search_result"]) {
    const uncited = sources.filter((block) => block.type === type && isCited(block) === false);
    if (!uncited[0]) continue;
    if (cited.some((block) => block.type === type))
      report(
        faultAt(
          uncited[0],
          `Citations are on for another "${type}" block and off for this one. Turn them on for all or none.`,
          uncited,
        ),
      );
    else if (type === "search_result" && searchesWeb)
      report(faultAt(uncited[0], "Beside the web search tool, search results need citations. Turn them on.", uncited));
  }
}

/** The fix switches all of `blocks` the other way. */
function faultAt(first: Block, message: string, blocks: Block[]): Fault {
  const objects = blocks.flatMap((block) => objectOf(block) ?? []);
  return {
    at: propertyOf(first.value, "citations") ?? headOf(first),
    message,
    fixes: () =>
      isCited(first)
        ? fixWith(
            "Turn citations off",
            "unsafe",
            objects.map((object) => unset(object, "citations")),
          )
        : fixWith(
            "Turn citations on",
            "unsafe",
            objects.map((object) => set(object, "citations", { enabled: true })),
          ),
  };
}

function table(enabled: boolean): JsonObject {
  return { type: "document", source: { type: "url", url: "https://example.com/tides.pdf" }, citations: { enabled } };
}
