import { objectShapeNamed } from "../../catalog/request-shape";
import { isSet } from "../../values/access";
import { unset } from "../../values/edit";
import { chat, QUESTION } from "../messages/examples";
import type { Rule } from "../rule";

export const cloudField: Rule = {
  id: "cloud-field",
  level: "error",
  summary: "A body for the Claude API has a field that only Bedrock and Vertex take.",
  why: `Bedrock and Vertex read \`anthropic_version\` and \`anthropic_beta\` from the body. The Claude API reads them from
the \`anthropic-version\` and \`anthropic-beta\` headers, and refuses them in the body.`,
  apiErrors: ["anthropic_version: Extra inputs are not permitted"],
  source: "https://platform.claude.com/docs/en/api/versioning",
  example: {
    bad: chat([QUESTION], { anthropic_version: "2023-06-01" }),
    good: chat([QUESTION]),
    sent: { endpoint: "messages" },
  },
  request(body, { target }, report) {
    if (target.destination !== "claude" || target.platform !== "claude") return;
    const { fields } = objectShapeNamed("Request");
    for (const property of body.properties) {
      const { key, value } = property;
      if (fields.get(key)?.only !== "cloud" || !isSet(value)) continue;
      report({
        at: property,
        message: `Only Bedrock and Vertex take "${key}" in the body. Send it as the ${key.replace("_", "-")} header.`,
        fixes: () => [{ title: `Delete "${key}" from the body`, safety: "unsafe", edits: [unset(body, key)] }],
      });
    }
  },
};
