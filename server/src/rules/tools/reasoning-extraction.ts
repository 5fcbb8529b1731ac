import { typesOf } from "../../request/schema/schema";
import { get, itemsOf } from "../../values/access";
import type { Value } from "../../values/value";
import { DOCS } from "../common/examples";
import { withParameters } from "../common/tool-examples";
import type { Report, Rule } from "../rule";
import { quote } from "../wording";

const REASONING_KEY =
  /^(?:reasoning|thinking|trace|thoughts?|scratchpad|chain_?of_?thought|thought_?process|(?:reasoning|thinking)_?(?:steps|trace))$/i;

const REASONING_WORDS =
  /chain[- ]of[- ]thought|step[- ]by[- ]step (?:reasoning|thinking)|(?:internal|private|verbatim) (?:reasoning|thoughts|monologue)|<(?:scratchpad|thinking)>/i;

const NEGATION = /(?:\b(?:not|never|no|without|avoid)\b|n['’]t)[^.!?\n]*$/i;
const NEGATION_REACH = 80;

const ADVICE = "which the model may decline with a refusal. Ask for a brief explanation or the evidence instead.";

export const reasoningExtraction: Rule = {
  id: "reasoning-extraction",
  level: "hint",
  summary: "A parameter, description or system prompt asks the model to write out its reasoning.",
  why: `The API accepts such a request, but the answer can come back with \`stop_reason: "refusal"\` in the category
\`reasoning_extraction\`. Asking for a short justification or for evidence is fine. To have the model think first, use \`thinking\`.`,
  source: `${DOCS}/build-with-claude/refusals-and-fallback`,
  example: {
    bad: withParameters({ reasoning: { type: "string", description: "Your step-by-step reasoning." } }),
    good: withParameters({ explanation: { type: "string", description: "One sentence on why this city was chosen." } }),
  },
  schema({ subschemas, tool }, _request, report) {
    if (tool) checkWording(get(tool.value, "description"), report);
    for (const { value, keyword, entry } of subschemas) {
      if (entry && keyword === "properties" && REASONING_KEY.test(entry.key) && holdsText(value))
        report({ at: entry, message: `${quote(entry.key)} asks for the model's reasoning, ${ADVICE}` });
      else checkWording(get(value, "description"), report);
    }
  },
  request(body, _request, report) {
    const system = get(body, "system");
    checkWording(system, report);
    for (const block of itemsOf(system)) checkWording(get(block, "text"), report);
  },
};

/** A switch or a choice by that name is a setting. */
function holdsText(schema: Value): boolean {
  return typesOf(schema).some((type) => type === "string" || type === "array") && get(schema, "enum").kind === "absent";
}

function checkWording(text: Value, report: Report): void {
  if (text.kind !== "string") return;
  const match = REASONING_WORDS.exec(text.value);
  if (!match || NEGATION.test(text.value.slice(Math.max(0, match.index - NEGATION_REACH), match.index))) return;
  report({ at: text, message: `${quote(match[0])} asks for the model's reasoning, ${ADVICE}` });
}
