import { flagAt, get, isSet, numberAt, propertiesOf, propertyOf, stringAt } from "../../values/access";
import type { ObjectValue, Value } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { removeField } from "../common/fixes";
import { familyOf } from "../common/tools";
import type { Rule } from "../rule";

export const unsupportedInBatch: Rule = {
  id: "unsupported-in-batch",
  level: "error",
  summary: "A batch entry uses something that batches do not offer.",
  why: `Batches have no streaming, fast mode, fallbacks, threads, async tools, cache warming or billing to a user profile. The
batch itself is accepted; the entry comes back as \`errored\`, up to a day later.`,
  source: `${DOCS}/build-with-claude/batch-processing`,
  example: { ...requests({ stream: true }, {}), sent: { endpoint: "batch" } },
  request(body, { target, tools }, report) {
    if (target.endpoint !== "batch") return;
    for (const at of propertiesOf(body)) {
      const feature = featureOf(body, at.key, at.value);
      if (!feature) continue;
      const safety = at.key === "stream" ? "safe" : at.key === "speed" || at.key === "fallbacks" ? "unsafe" : "manual";
      report({
        at,
        message: `A batch does not support ${feature}. Change "${at.key}", or send this request by itself.`,
        covers: [at],
        fixes: () => (at.key === "max_tokens" ? [] : [removeField(body, at.key, safety)]),
      });
    }
    const wait = tools.find((tool) => familyOf(tool) === "wait");
    if (wait)
      report({
        at: get(wait.value, "type"),
        message: "A batch does not support the wait tool. Send this request by itself.",
      });
  },
  blocks: {
    tool_result({ value }, { target, tools }, report) {
      const at = target.endpoint === "batch" ? propertyOf(value, "status") : undefined;
      if (at && isSet(at.value) && !tools.some((tool) => familyOf(tool) === "wait"))
        report({ at, message: 'A batch does not support "status" on a result. Use "is_error" for a failure.' });
    },
  },
};

function featureOf(body: ObjectValue, key: string, value: Value): string | undefined {
  switch (key) {
    case "stream":
      return flagAt(body, key) ? "streaming" : undefined;
    case "speed":
      return stringAt(body, key) === "fast" ? "fast mode" : undefined;
    case "max_tokens":
      return numberAt(body, key) === 0 ? "cache warming" : undefined;
    case "billing_policy":
      return stringAt(value, "bill_to") === "user_profile" ? "billing to a user profile" : undefined;
    case "fallbacks":
      return isSet(value) ? "fallbacks" : undefined;
    case "thread":
      return isSet(value) ? "threads" : undefined;
    default:
      return undefined;
  }
}
