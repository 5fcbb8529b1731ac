import { refusalLevel } from "../../request/target";
import { getPath, objectAt } from "../../values/access";
import { unset } from "../../values/edit";
import type { ObjectValue } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { changeField, removeField } from "../common/fixes";
import { switchModel } from "../common/model-fixes";
import { isThinkingOff, thinkingTypeOf } from "../common/settings";
import type { Fix, Rule } from "../rule";
import { quote, quoteList } from "../wording";

const EFFORTS = ["low", "medium", "high", "xhigh", "max"];

export const unsupportedEffort: Rule = {
  id: "unsupported-effort",
  level: "error",
  summary: "The model does not take this effort level, or not with thinking switched off.",
  why: `Haiku 4.5, Sonnet 4.5 and older models have no effort setting, and \`xhigh\` came with Opus 4.7. Where a newer
model can switch thinking off, it does so only up to \`high\`.`,
  apiErrors: [
    "This model does not support effort level 'xhigh'.",
    "output_config.effort 'xhigh' is not supported when thinking is disabled on this model.",
  ],
  source: `${DOCS}/build-with-claude/effort`,
  example: requests(
    { output_config: { effort: "xhigh" } },
    { output_config: { effort: "high" } },
    { model: "claude-sonnet-4-6" },
  ),
  request(body, request, report) {
    const { target } = request;
    const at = getPath(body, "output_config", "effort");
    if (at.kind !== "string" || !target.model || !EFFORTS.includes(at.value)) return;
    const { efforts, thinkingOffEfforts, thinkingTypes } = target.model;
    if (efforts && !efforts.includes(at.value))
      return report({
        at,
        level: refusalLevel(target, "efforts"),
        message: efforts.length
          ? `${target.modelId} rejects effort ${quote(at.value)}. Use ${quoteList(efforts)}.`
          : `${target.modelId} has no effort setting. Remove "effort".`,
        fixes: () => [
          lowerEffort(body, at.value, efforts),
          ...switchModel(request, (model) => model.efforts?.includes(at.value) === true),
        ],
      });
    const thinking = thinkingTypeOf(body);
    const isOff = isThinkingOff(thinking) && thinkingTypes?.includes(thinking);
    if (!isOff || !thinkingOffEfforts || thinkingOffEfforts.includes(at.value)) return;
    report({
      at,
      level: refusalLevel(target, "thinkingOffEfforts"),
      message: `${target.modelId} rejects effort ${quote(at.value)} with ${quote(thinking)} thinking. Use ${quoteList(thinkingOffEfforts)}, or let it think.`,
      fixes: () => [
        lowerEffort(body, at.value, thinkingOffEfforts),
        removeField(body, "thinking", "manual", "so that the model thinks"),
      ],
    });
  },
};

function lowerEffort(body: ObjectValue, written: string, accepted: string[]): Fix {
  const effort = EFFORTS.slice(0, EFFORTS.indexOf(written)).findLast((each) => accepted.includes(each));
  const config = objectAt(body, "output_config");
  const isEmptied = !effort && config?.properties.length === 1 && !config.open;
  return {
    title: effort ? `Lower the effort to ${quote(effort)}` : 'Remove "effort"',
    safety: "unsafe",
    edits: isEmptied ? [unset(body, "output_config")] : changeField(body, "output_config", { effort }),
  };
}
