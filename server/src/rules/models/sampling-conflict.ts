import { SAMPLING_FIELDS } from "../../catalog/models";
import type { Level } from "../../request/settings";
import { refusalLevel } from "../../request/target";
import { propertyOf, typeOf } from "../../values/access";
import type { Property } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { removeField } from "../common/fixes";
import { isThinkingOn, thinkingTypeOf } from "../common/settings";
import type { Rule } from "../rule";
import { samplingBan } from "./support/sampling";

const LOWEST_TOP_P_WHILE_THINKING = 0.95;

export const samplingConflict: Rule = {
  id: "sampling-conflict",
  level: "error",
  summary: "A sampling field clashes with thinking, or `temperature` with `top_p`.",
  why: `While the model thinks, \`temperature\` must be 1, \`top_p\` at least 0.95 and \`top_k\` unset. Models from
Opus 4.1 on also take only one of \`temperature\` and \`top_p\`.`,
  apiErrors: [
    "`temperature` may only be set to 1 when thinking is enabled.",
    "`temperature` and `top_p` cannot both be specified for this model. Please use only one.",
  ],
  source: `${DOCS}/build-with-claude/thinking`,
  example: {
    ...requests({ top_p: 0.9 }, {}, { model: "claude-sonnet-4-6", temperature: 0.7 }),
    sent: { version: "2023-06-01" },
  },
  request(body, { target }, report) {
    const fields = SAMPLING_FIELDS.flatMap((field) => propertyOf(body, field) ?? []).filter(
      ({ key, value }) => typeOf(value) === "number" && !samplingBan(target, key, value),
    );
    if (fields.length === 0) return;
    const refuse = (at: Property, message: string, level: Level): void =>
      report({ at, message, level, covers: [at], fixes: () => [removeField(body, at.key, "unsafe")] });
    const thinks = isThinkingOn(thinkingTypeOf(body));
    const level = refusalLevel(target, "sampling");
    const [first, second] = fields.filter((field) => {
      const limit = thinks ? brokenLimit(field) : undefined;
      if (limit) refuse(field, `"${field.key}" must be ${limit} while thinking is on. Remove it.`, level);
      return !limit;
    });
    const isExclusive = target.model?.sampling === "exclusive" || target.model?.sampling === "defaults";
    if (isExclusive && first?.key === "temperature" && second?.key === "top_p")
      refuse(second, `${target.modelId} rejects "top_p" together with "temperature". Keep one of them.`, level);
  },
};

function brokenLimit({ key, value }: Property): string | undefined {
  if (key === "top_k") return "unset";
  if (value.kind !== "number") return undefined;
  if (key === "temperature") return value.value === 1 ? undefined : "1";
  return value.value < LOWEST_TOP_P_WHILE_THINKING ? `at least ${LOWEST_TOP_P_WHILE_THINKING}` : undefined;
}
