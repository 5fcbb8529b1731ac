export const EXAMPLE_TOOL = {
  name: "get_time",
  description: "Gives the time on the user's clock. Use it when asked for the time. It does not know the date.",
  input_schema: { type: "object", properties: {} },
};

export const EXAMPLE_QUESTION = { role: "user", content: "What time is it?" };

export const EXAMPLE_REQUEST = {
  model: "claude-opus-5-5",
  max_tokens: 1024,
  system: "Be brief.",
  tools: [EXAMPLE_TOOL],
  messages: [EXAMPLE_QUESTION],
};
