import { MODEL_FAMILIES } from "../../catalog/model-ids";

const WIRE_NAMES =
  /input_schema|tool_use|tool_result|@anthropic-ai\/|(?:import|from) anthropic\b|\/v1\/messages|anthropic[_-]version|_to_sample|\\nHuman:|_20\d{6}\b/;
const SDK_CALL = /\bmessages\s*[!?]?\.\s*(?:create|stream|parse|count_?[tT]okens|tool_?[rR]unner|batches|thread)\b/;
const ANT_CALL = /\bmessages(?::batches)? +(?:create|count-tokens)\b/;
/** A family's name is an everyday word, so it counts only as the value of a model. */
const MAKER = new RegExp(`claude|anthropic|model["']?\\s*[:=].{0,40}(?:${MODEL_FAMILIES.join("|")})`, "i");

/** A quick look that spares most files a parser. It may say yes in vain, but never no to a file with a subject. */
export function looksRelevant(text: string): boolean {
  return (
    WIRE_NAMES.test(text) ||
    (text.includes("messages") && (MAKER.test(text) || SDK_CALL.test(text) || ANT_CALL.test(text)))
  );
}
