import { objectShapeNamed } from "../../catalog/request-shape";
import type { Request } from "../../request/request";
import type { Target } from "../../request/target";
import { isSet, propertyOf } from "../../values/access";
import type { Call } from "../../values/reading";
import type { ObjectValue } from "../../values/value";
import { DOCS, sdkCall } from "../common/examples";
import { removeField } from "../common/fixes";
import type { Report, Rule } from "../rule";

const FIELDS = ["max_tokens: 1024", 'betas: ["context-management-2025-06-27"]'];

export const headerInBody: Rule = {
  id: "header-in-body",
  level: "error",
  summary: "The betas or the API version are sent as a field of the body instead of as a header.",
  why: `Only \`client.beta.messages\` turns \`betas\` into the \`anthropic-beta\` header. Anywhere else it stays in the body,
where the API does not know it. In a batch it belongs beside \`requests\`, not in an entry's \`params\`.

Bedrock and Vertex read \`anthropic_version\` and \`anthropic_beta\` from the body. The Claude API refuses them there.`,
  apiErrors: ["betas: Extra inputs are not permitted", "anthropic_version: Extra inputs are not permitted"],
  source: `${DOCS}/api/beta-headers`,
  example: {
    language: "typescript",
    bad: sdkCall("messages.create", ...FIELDS),
    good: sdkCall("beta.messages.create", ...FIELDS),
  },
  request(body, request, report) {
    checkBetas(body, request, report);
    checkCloudFields(body, request, report);
  },
};

function checkBetas(body: ObjectValue, { subject: { call, batchEntry }, target }: Request, report: Report): void {
  const at = propertyOf(body, "betas");
  const staysInBody = batchEntry !== undefined || (call !== undefined && (!call.sdk || call.beta === false));
  if (!at || !isSet(at.value) || !staysInBody || target.platform === "gateway") return;
  const instead = batchEntry ? "Send them with the whole batch" : adviceFor(call, target);
  report({
    at,
    message: `"betas" stays in the body here, and the API refuses it. ${instead}.`,
    fixes: () => [removeField(body, "betas", "manual", "giving up those betas")],
  });
}

function adviceFor(call: Call | undefined, { platform }: Target): string {
  if (call?.sdk) return call.sdk === "ant" ? "Pass them with --beta" : "Call client.beta.messages instead";
  return `Send them as ${platform === "bedrock" ? '"anthropic_beta"' : 'the "anthropic-beta" header'}`;
}

function checkCloudFields(body: ObjectValue, { target }: Request, report: Report): void {
  if (target.destination !== "claude" || target.platform !== "claude") return;
  const { fields } = objectShapeNamed("Request");
  for (const property of body.properties) {
    const { key, value } = property;
    if (fields.get(key)?.only !== "cloud" || !isSet(value)) continue;
    report({
      at: property,
      message: `Only Bedrock and Vertex take "${key}" in the body. Send it as the ${key.replace("_", "-")} header.`,
      fixes: () => [removeField(body, key, "unsafe")],
    });
  }
}
