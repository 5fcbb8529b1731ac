import { PLATFORM_NAMES } from "../../catalog/hosts";
import type { Block } from "../../request/conversation";
import { textOf } from "../../request/conversation";
import { getPath } from "../../values/access";
import type { Platform } from "../../values/reading";
import { DOCS } from "../common/examples";
import { descriptionLength } from "../common/tools";
import type { Rule } from "../rule";

const MEGABYTE = 2 ** 20;
const MOST_MEGABYTES: Record<Platform, number> = { claude: 128, gateway: 128, foundry: 32, vertex: 30, bedrock: 20 };
const MOST_TOOL_MEGABYTES = 4;

export const requestTooLarge: Rule = {
  id: "request-too-large",
  level: "error",
  summary: "The messages or the tool definitions pass a limit on their size.",
  why: `A body may have 128 MB on the Claude API, 32 MB on Foundry, 30 MB on Vertex and 20 MB on Bedrock. Its tools may have
4 MB of text. Only message text, inline files and descriptions are counted here, so a request that is just over a limit
can pass unnoticed.`,
  apiErrors: ["available_tools_limit_exceeded"],
  source: `${DOCS}/api/errors`,
  request(_body, request, report) {
    const { conversation, toolList, target } = request;
    if (descriptionLength(request) > MOST_TOOL_MEGABYTES * MEGABYTE)
      report({
        at: toolList.value,
        message: `These tools have more than ${MOST_TOOL_MEGABYTES} MB of text, deferred ones included. Send fewer, or shorten them.`,
      });
    const most = MOST_MEGABYTES[target.platform];
    if (conversation.turns.reduce((sum, { blocks }) => sum + lengthOf(blocks), 0) > most * MEGABYTE)
      report({
        at: conversation.value,
        message: `These messages pass the ${most} MB that ${PLATFORM_NAMES[target.platform]} takes. Leave out old images and documents.`,
      });
  },
};

function lengthOf(blocks: Block[]): number {
  let length = 0;
  for (const block of blocks) {
    const payload =
      block.type === "image" || block.type === "document" ? getPath(block.value, "source", "data") : textOf(block);
    length += payload.kind === "string" ? payload.value.length : lengthOf(block.children);
  }
  return length;
}
