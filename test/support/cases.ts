const KEY_MARK = "\u0000";

export class Marked {
  constructor(readonly value) {}
}

/** Marks the value at which a finding is expected. */
export const at = (value) => new Marked(value);

/** Marks the key at which a finding is expected: `{ [atKey("parameters")]: {} }`. */
export const atKey = (key) => KEY_MARK + key;

/** A value that only the running program knows. Cases that hold one run in programming languages only. */
export const UNKNOWN_VALUE = Symbol("unknown");

/** In an array, a run of unknown items. As a key's value, an unknown spread in that key's place. */
export const UNKNOWN_SPREAD = Symbol("spread");

export const readKey = (key) => ({ name: key.replace(KEY_MARK, ""), isMarked: key.startsWith(KEY_MARK) });

/** `fields` win over `defaults`, also when their key is marked. Undefined takes a field away. */
function merge(defaults, fields) {
  const overriding = new Map(Object.entries(fields).map((entry) => [readKey(entry[0]).name, entry]));
  const kept = Object.entries(defaults).map((entry) => overriding.get(entry[0]) ?? entry);
  return Object.fromEntries([...kept, ...Object.entries(fields)].filter(([, value]) => value !== undefined));
}

export const request = (fields = {}) =>
  merge({ model: "claude-sonnet-5", max_tokens: 4096, messages: [user("What is the weather in Oslo?")] }, fields);

export const tool = (fields = {}) =>
  merge(
    {
      name: "get_weather",
      description: "Returns the weather in one city. Use it for questions about today. It has no forecasts.",
      input_schema: {
        type: "object",
        properties: { city: { type: "string", description: "The name of the city." } },
        required: ["city"],
      },
    },
    fields,
  );

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const text = (words, fields = {}) => merge({ type: "text", text: words }, fields);
export const toolUse = (fields = {}) =>
  merge({ type: "tool_use", id: "toolu_1", name: "get_weather", input: { city: "Oslo" } }, fields);
export const toolResult = (fields = {}) =>
  merge({ type: "tool_result", tool_use_id: "toolu_1", content: "4 degrees and rain" }, fields);
