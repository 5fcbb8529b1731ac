import { PLATFORM_NAMES } from "../../catalog/hosts";
import type { Block } from "../../request/conversation";
import { featureUses } from "../../request/feature-uses";
import type { Request } from "../../request/request";
import type { Target } from "../../request/target";
import { DOCS, requests, WEB_SEARCH } from "../common/examples";
import type { Fault, Report, Rule } from "../rule";
import { remoteSourceOf } from "./support/sources";

export const unavailableOnPlatform: Rule = {
  id: "unavailable-on-platform",
  level: "error",
  summary: "The cloud platform does not offer this tool or feature.",
  why: `Bedrock runs no server tool but tool search, has no MCP connector or \`fallbacks\`, and takes images and documents
only inline. Vertex AI and Foundry lack some of the same; there it is a warning, as what they offer depends on
the kind of hosting.`,
  source: `${DOCS}/build-with-claude/claude-in-amazon-bedrock`,
  example: { language: "json", bad: searchOn("global.anthropic.claude-opus-5"), good: searchOn("claude-opus-5") },
  request(body, request, report) {
    const { target } = request;
    if (target.platform === "claude" || target.platform === "gateway") return;
    for (const { at, name, missingOn } of featureUses(body, request))
      if (missingOn?.includes(target.platform))
        report(unavailable(at, name, "Remove it, or use the Claude API", target));
  },
  blocks: { image: checkSource, document: checkSource },
};

function searchOn(model: string): string {
  return `${JSON.stringify(requests({}, { model, tools: [WEB_SEARCH] }).good, null, 2)}\n`;
}

function checkSource(block: Block, { target }: Request, report: Report): void {
  const source = target.platform === "bedrock" || target.platform === "vertex" ? remoteSourceOf(block) : undefined;
  if (source) report(unavailable(source, `A "${source.value}" source`, 'Send the data as "base64"', target));
}

function unavailable(at: Fault["at"], name: string, advice: string, { platform }: Target): Fault {
  const level = platform === "bedrock" ? "error" : "warning";
  return { at, level, message: `${name} is not available on ${PLATFORM_NAMES[platform]}. ${advice}.` };
}
