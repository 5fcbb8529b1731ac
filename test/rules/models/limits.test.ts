import { at, atKey, flags, quiet, request, text, tool, user } from "../../support/rules";

const haiku = (fields) => request({ model: "claude-haiku-4-5", ...fields });
const also = ["retired-model"];

flags("max-tokens-too-high", "on Haiku 4.5", haiku({ max_tokens: at(64001) }), { fixed: haiku({ max_tokens: 64000 }) });
flags("max-tokens-too-high", "outside a batch", request({ max_tokens: at(200000) }), { sent: {} });
flags("max-tokens-too-high", "perhaps in a batch", request({ max_tokens: at(200000) }), {
  level: "warning",
  only: "data",
});
quiet("the limit itself, without streaming", request({ max_tokens: 128000 }));
quiet("a batch with its beta", request({ max_tokens: 300000 }), {
  sent: { endpoint: "batch", betas: ["output-300k-2026-03-24"] },
});

const format = { type: "json_schema", schema: { type: "string" } };
const closed = { type: "object", additionalProperties: false };
const document = { type: "document", source: { type: "url", url: "https://example.com/a.pdf" } };
for (const [title, fields] of Object.entries({
  "an output format": { model: "claude-sonnet-4-0", output_config: { [atKey("format")]: format } },
  "a strict tool": { model: "claude-sonnet-4-0", tools: [tool({ input_schema: closed, [atKey("strict")]: true })] },
  citations: {
    model: "claude-3-haiku-20240307",
    messages: [user([{ ...document, [atKey("citations")]: { enabled: true } }, text("Sum up.")])],
  },
  "a caller in code": { tools: [tool({ [atKey("allowed_callers")]: ["code_execution_20260120"] })] },
  "a task budget": { output_config: { [atKey("task_budget")]: { type: "tokens", total: 500 } } },
  "fast mode": { [atKey("speed")]: "fast" },
  "a region": { [atKey("inference_geo")]: "us" },
}))
  flags("unsupported-model-feature", title, haiku(fields), { also });

flags(
  "unsupported-model-feature",
  "on a weak source",
  request({ model: "claude-3-7-sonnet-latest", output_config: { [atKey("format")]: format } }),
  { level: "warning", also },
);
quiet("fast mode without a beta", request({ model: "claude-opus-5-5", speed: "fast" }), { sent: { betas: [] } });
quiet("a fact that is not known", request({ model: "claude-opus-5-6", speed: "fast" }));

flags("blank-stop-sequence", "a line break", request({ stop_sequences: ["END", at("\n")] }), {
  fixed: request({ stop_sequences: ["END"] }),
});
quiet("whitespace in a stop sequence", request({ stop_sequences: ["\n\nHuman:"] }));
