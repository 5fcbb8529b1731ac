import { DOCS, requests } from "../common/examples";
import type { Rule } from "../rule";
import { modelMentions, successorFixes, successorOf } from "./support/mentions";

export const deprecatedModel: Rule = {
  id: "deprecated-model",
  level: "warning",
  summary: "The model still works, but is due to be retired.",
  why: `Requests fail from the day of retirement. \`toolcheck check --model ID\` shows what a switch would break.`,
  source: `${DOCS}/about-claude/model-deprecations`,
  example: requests({ model: "claude-opus-4-5" }, { model: "claude-opus-5-5" }),
  request(body, request, report) {
    for (const mention of modelMentions(body, request)) {
      if (mention.model?.lifecycle !== "deprecated") continue;
      const { retirement } = mention.model;
      const successor = successorOf(mention, request.target);
      report({
        at: mention.at,
        message: `${mention.id} is deprecated${retirement ? `, with retirement set for ${retirement}` : ""}. Move to ${successor ?? "an active model"}.`,
        fixes: () => successorFixes(mention, successor),
      });
    }
  },
};
