import { call, MODEL } from "./mock-api";

export const KEY = "sk-ant-test-0123456789";

export const WEATHER = {
  name: "get_weather",
  description: "Gives the weather in a city. Use it for current conditions. It knows nothing of the past.",
  input_schema: {
    type: "object",
    properties: { city: { type: "string", description: "The name of the city." } },
    required: ["city"],
  },
};

export const QUESTION = { role: "user", content: "Is it warmer in Oslo or in Lima?" };
export const BODY = { model: MODEL, max_tokens: 1024, tools: [WEATHER], messages: [QUESTION] };

export const THINKING = { type: "thinking", thinking: "Both cities can be looked up at once.", signature: "c2lnbmVk" };
export const OSLO = call("toolu_oslo", "get_weather", { city: "Oslo" });
export const LIMA = call("toolu_lima", "get_weather", { city: "Lima" });
