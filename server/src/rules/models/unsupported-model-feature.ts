import type { Request } from "../../request/request";
import { refusalLevel } from "../../request/target";
import { get, getPath, isSet, propertyOf, stringAt } from "../../values/access";
import type { ObjectValue, Value } from "../../values/value";
import { citableBlocks, isCited } from "../common/citations";
import { DOCS, requests } from "../common/examples";
import { removeField } from "../common/fixes";
import { switchModel } from "../common/model-fixes";
import { outputFormatOf } from "../common/settings";
import { codeCallerOf } from "../common/tools";
import type { Fix, Rule } from "../rule";

interface Feature {
  fact: "structuredOutput" | "citations" | "programmaticCalling" | "fastMode" | "inferenceGeo" | "taskBudgets";
  name: string;
  key: string;
  /** Of the fix that removes the key. */
  safety: Fix["safety"];
  /** The objects in which the key asks for the feature. */
  holders(body: ObjectValue, request: Request): Value[];
}

const FEATURES: Feature[] = [
  ...["format", "output_format"].map(
    (key): Feature => ({
      fact: "structuredOutput",
      name: "structured outputs",
      key,
      safety: "manual",
      holders: (body) =>
        outputFormatOf(body)?.key !== key ? [] : [key === "format" ? get(body, "output_config") : body],
    }),
  ),
  {
    fact: "structuredOutput",
    name: "strict tools",
    key: "strict",
    safety: "unsafe",
    holders: (_, { tools }) => tools.filter(({ strict }) => strict).map(({ value }) => value),
  },
  {
    fact: "citations",
    name: "citations",
    key: "citations",
    safety: "unsafe",
    holders: (_, request) =>
      citableBlocks(request).flatMap((block) => (block.type === "document" && isCited(block) ? block.value : [])),
  },
  {
    fact: "programmaticCalling",
    name: "calling tools from code execution",
    key: "allowed_callers",
    safety: "unsafe",
    holders: (_, { tools }) => tools.filter(codeCallerOf).map(({ value }) => value),
  },
  {
    fact: "fastMode",
    name: "fast mode",
    key: "speed",
    safety: "unsafe",
    holders: (body) => (stringAt(body, "speed") === "fast" ? [body] : []),
  },
  {
    fact: "taskBudgets",
    name: "task budgets",
    key: "task_budget",
    safety: "unsafe",
    holders: (body) => (isSet(getPath(body, "output_config", "task_budget")) ? [get(body, "output_config")] : []),
  },
  {
    fact: "inferenceGeo",
    name: "choosing where inference runs",
    key: "inference_geo",
    // Data may have to stay in a region by law.
    safety: "manual",
    holders: (body) => (isSet(get(body, "inference_geo")) ? [body] : []),
  },
];

export const unsupportedModelFeature: Rule = {
  id: "unsupported-model-feature",
  level: "error",
  summary: "The request uses a feature that the model does not have.",
  why: `Structured outputs, strict tools, citations, programmatic tool calling, fast mode, task budgets and
\`inference_geo\` each work on some models only. Remove the field, or pick a model that has the feature.`,
  apiErrors: [
    "'claude-3-5-haiku-20241022' does not support output format.",
    "'claude-3-haiku-20240307' does not support citations.",
    "'claude-haiku-4-5-20251001' does not support inference_geo.",
    "'claude-opus-4-7' does not support the `speed` parameter.",
  ],
  source: `${DOCS}/api/errors`,
  example: requests({ model: "claude-haiku-4-5" }, { model: "claude-haiku-5-5" }, { inference_geo: "us" }),
  request(body, request, report) {
    const { target } = request;
    for (const { fact, name, key, safety, holders } of FEATURES) {
      if (target.model?.[fact] !== false) continue;
      for (const holder of holders(body, request)) {
        const at = propertyOf(holder, key);
        if (!at || holder.kind !== "object") continue;
        report({
          at,
          level: refusalLevel(target, fact),
          message: `${target.modelId} does not support ${name}. Remove "${key}", or use a model that does.`,
          covers: [at],
          fixes: () => [
            removeField(holder, key, safety, `giving up ${name}`),
            ...switchModel(request, (model) => model[fact] === true),
          ],
        });
      }
    }
  },
};
