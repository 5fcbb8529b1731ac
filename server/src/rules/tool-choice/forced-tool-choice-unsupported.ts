import { refusalLevel } from "../../request/target";
import { DOCS, requests, WEATHER_TOOL } from "../common/examples";
import { switchModel } from "../common/model-fixes";
import type { Rule } from "../rule";
import { alternativesToForcing } from "./support/alternatives";
import { forcingOf } from "./support/forcing";

export const forcedToolChoiceUnsupported: Rule = {
  id: "forced-tool-choice-unsupported",
  level: "error",
  summary: "The model cannot be forced to call a tool.",
  why: `Opus and Sonnet from 5.5 on, and Fable and Mythos from 5.1 on, take only \`auto\` and \`none\`.

- To get valid arguments, use \`auto\` with \`"strict": true\` and ask for the tool in the prompt. The model may still
  answer in text, so handle that case.
- To get JSON, use \`output_config.format\` instead of a tool.
- To keep forcing, use a model that allows it, such as Opus 5, Sonnet 5 or Haiku 5.5.`,
  apiErrors: ['tool_choice: type "tool" and "any" are not supported for this model.'],
  source: `${DOCS}/api/errors`,
  example: requests(
    { tool_choice: { type: "any" } },
    { tool_choice: { type: "auto" } },
    { model: "claude-opus-5-5", tools: [WEATHER_TOOL] },
  ),
  request(body, request, report) {
    const { target } = request;
    const forcing = target.model?.forcedToolUse === false ? forcingOf(body) : undefined;
    if (!forcing) return;
    report({
      at: forcing.type,
      level: refusalLevel(target, "forcedToolUse"),
      message: `${target.modelId} rejects tool_choice "${forcing.type.value}". Use "auto" with "strict": true, or structured outputs.`,
      fixes: () => [
        ...alternativesToForcing(body, request, forcing),
        ...switchModel(request, (model) => model.forcedToolUse === true),
      ],
    });
  },
};
