import { openAiTrait } from "../../request/recognition/openai-format";
import { DOCS, QUESTION } from "../common/examples";
import type { Rule } from "../rule";
import { conversionFixes } from "./support/conversion";
import { convertRequest } from "./support/convert-request";

const model = "claude-opus-5-5";

export const openAiRequest: Rule = {
  id: "openai-request",
  level: "warning",
  openAiFormat: true,
  anyMaker: true,
  summary: "A request names a Claude model but is wholly in OpenAI's format.",
  why: `The Messages API refuses the Chat Completions format, but gateways and Anthropic's own OpenAI-compatible endpoint
accept it. When nothing shows where the body goes, it gets this one warning and no other check. The fix converts its
tools, messages and parameters together.`,
  source: `${DOCS}/api/openai-sdk`,
  example: {
    bad: { model, max_completion_tokens: 1024, messages: [{ role: "developer", content: "Be brief." }, QUESTION] },
    good: { model, max_tokens: 1024, system: "Be brief.", messages: [QUESTION] },
  },
  request(body, request, report) {
    const trait = request.subject.openAiFormat && openAiTrait(body);
    if (!trait) return;
    report({
      at: trait,
      message:
        "This request is in OpenAI's format, which the Messages API refuses. Convert it, unless it goes to a gateway.",
      fixes: () => conversionFixes(convertRequest(body, request)),
    });
  },
};
