/** What a key or a member of a tool holds. */
export type Part = "name" | "description" | "schema";

/** Each list starts with the words that win where a tool has several. */
const WORDS: Record<Part, string[]> = {
  name: ["tool_name", "function_name", "name"],
  description: ["tool_description", "description", "desc"],
  schema: [
    ...["input_schema", "parameters_schema", "parameter_schema", "parameters_json_schema", "params_schema"],
    ...["args_schema", "arguments_schema", "argument_schema", "parameters", "input_model", "args_model"],
    ...[
      "params_model",
      "args_shape",
      "input_shape",
      "input_params",
      "input_parameters",
      "zod_schema",
      "tool_schema",
      "json_schema",
      "schema",
      "params",
      "arguments",
      "args",
      "input",
      "properties",
    ],
  ],
};

/** Other things than tools keep a schema under these, or something else than a schema. */
const VAGUE = /^(jsonschema|schema|params|arguments|args|input|properties)$/;

/** Every spelling of a key or a getter, those that win first. */
export const PARTS = new Map(
  Object.entries(WORDS).flatMap(([part, words]) =>
    words.flatMap(spellingsOf).map((spelling) => [spelling, part as Part] as const),
  ),
);

export function partOf(key: string | undefined): Part | undefined {
  return PARTS.get(key ?? "");
}

/** The same for all spellings of one word: `inputschema` for `get_input_schema`. */
export function stemOf(key: string): string {
  return key.toLowerCase().replaceAll("_", "").replace(/^get/, "");
}

export function isVague(key: string): boolean {
  return VAGUE.test(stemOf(key));
}

function spellingsOf(word: string): string[] {
  const camel = (text: string): string => text.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [word, camel(word), `get_${word}`, camel(`get_${word}`), word.toUpperCase(), `_${word}`];
}
