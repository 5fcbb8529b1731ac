import { flagAt, get } from "../../values/access";
import { set } from "../../values/edit";
import type { ObjectValue } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import { DEFAULT_MAX_TOKENS, outputFormatOf, thinkingTypeOf } from "../common/settings";
import type { Rule } from "../rule";
import { forcingOf } from "./support/forcing";

export const cacheWarmingConflict: Rule = {
  id: "cache-warming-conflict",
  level: "error",
  summary: "`max_tokens: 0` is combined with something that needs output.",
  why: `\`max_tokens: 0\` only writes the prompt cache. It cannot go with a forced tool call, streaming, \`enabled\`
thinking or an output format.`,
  source: `${DOCS}/build-with-claude/prompt-caching`,
  example: requests({ stream: true }, {}, { max_tokens: 0 }),
  request(body, { target }, report) {
    const at = get(body, "max_tokens");
    const need = at.kind === "number" && at.value === 0 ? outputNeed(body) : undefined;
    if (!need || target.endpoint === "batch" || target.endpoint === "count_tokens") return;
    report({
      at,
      message: `"max_tokens": 0 only warms the cache, and cannot go with ${need}. Remove that, or allow some output.`,
      fixes: () => [
        {
          title: `Allow ${DEFAULT_MAX_TOKENS} output tokens (the model then answers)`,
          safety: "unsafe",
          edits: [set(body, "max_tokens", DEFAULT_MAX_TOKENS)],
        },
      ],
    });
  },
};

function outputNeed(body: ObjectValue): string | undefined {
  if (forcingOf(body)) return "a forced tool call";
  if (flagAt(body, "stream")) return "streaming";
  if (thinkingTypeOf(body) === "enabled") return '"enabled" thinking';
  return outputFormatOf(body) && "an output format";
}
