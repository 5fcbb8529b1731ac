import { isSet, propertyOf } from "../../values/access";
import { removeField } from "../models/edits";
import { DOCS } from "../models/examples";
import type { Rule } from "../rule";
import { sdkCall } from "./examples";

const FIELDS = ["max_tokens: 1024", 'betas: ["context-management-2025-06-27"]'];

export const betasInBody: Rule = {
  id: "betas-in-body",
  level: "error",
  summary: "`betas` is sent as a field of the body instead of as a header.",
  why: `Only \`client.beta.messages\` turns \`betas\` into the \`anthropic-beta\` header. Anywhere else it stays in the body,
where the API does not know it. In a batch it belongs beside \`requests\`, not in an entry's \`params\`.`,
  apiErrors: ["betas: Extra inputs are not permitted"],
  source: `${DOCS}/api/beta-headers`,
  example: {
    language: "typescript",
    bad: sdkCall("messages.create", ...FIELDS),
    good: sdkCall("beta.messages.create", ...FIELDS),
  },
  request(body, { subject: { call, batchEntry }, target }, report) {
    const at = propertyOf(body, "betas");
    const staysInBody = batchEntry !== undefined || (call !== undefined && (!call.sdk || call.beta === false));
    if (!at || !isSet(at.value) || !staysInBody || target.platform === "gateway") return;
    const instead = batchEntry
      ? "Send them with the whole batch"
      : call?.sdk
        ? "Call client.beta.messages instead"
        : `Send them as ${target.platform === "bedrock" ? '"anthropic_beta"' : 'the "anthropic-beta" header'}`;
    report({
      at,
      message: `"betas" stays in the body here, and the API refuses it. ${instead}.`,
      fixes: () => [removeField(body, "betas", "manual", "giving up those betas")],
    });
  },
};
