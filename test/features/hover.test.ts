import { expect, test } from "vitest";
import { hover } from "../../server/src/features/hover/hover";
import { analyseText } from "../support/analyse";
import { assistant, request, tool, toolResult, toolUse, user } from "../support/cases";
import { LANGUAGES } from "../support/languages";

const BODY = request({
  model: "claude-haiku-5-5",
  tool_choice: { type: "tool", name: "get_weather" },
  tools: [
    tool({
      strict: true,
      description: "See ![x](https://example.com/x.png) <b>now</b>.",
      input_schema: {
        type: "object",
        properties: {
          town: { type: "string", description: "A *big* city." },
          "```": { type: "array", items: { enum: ["c", "f"] }, maxItems: 2 },
        },
        required: ["town"],
      },
    }),
  ],
  messages: [user("get_weather "), assistant([toolUse({ input: { town: "Bergen" } })]), user([toolResult()])],
});

/** The hover on the last occurrence of a text. */
function hoverOn(language, sought, body = BODY) {
  const { text } = language.render(body);
  return hover(analyseText(`request${language.extension}`, text), text.lastIndexOf(sought) + 1)?.markdown;
}

for (const language of LANGUAGES) {
  test.each([
    ["tool_choice", "invalidates cached messages"],
    ["strict", "no health data"],
    ["tool_result", "Answer all calls of a turn"],
    ["maxItems", "A strict schema must not have it"],
    ["claude-haiku", "- Forced tool use: accepted\n- Thinking: adaptive, disabled; on by default"],
    ["claude-haiku", "1M context, 128K output"],
    ["claude-haiku", "for prompts over 100K, $0.50 in"],
    ["toolu_1", 'get_weather({\n  "town": "Bergen"\n})'],
  ])(`%s says "%s" (${language.name})`, (sought, expected) => expect(hoverOn(language, sought)).toContain(expected));

  test(`a tool's name shows its signature, and its text stays text (${language.name})`, () => {
    expect(hoverOn(language, "get_weather")).toBe(
      '````typescript\nget_weather(town: string, ```?: ("c" | "f")[])\n````\n\n' +
        "See \\!\\[x\\]\\(https\\:\\/\\/example\\.com\\/x\\.png\\) \\<b\\>now\\<\\/b\\>\\.\n\nStrict.",
    );
  });

  test(`a retired model names its replacement (${language.name})`, () => {
    expect(hoverOn(language, "claude-3", request({ model: "claude-3-haiku-20240307" }))).toMatch(
      /Retired.*2026.*replacement/,
    );
  });

  test(`a key of an example shows its schema (${language.name})`, () => {
    const body = request({ tools: [tool({ input_examples: [{ city: "Oslo" }] })] });
    expect(hoverOn(language, "city", body)).toBe("```typescript\ncity: string\n```\n\nThe name of the city\\.");
  });

  test(`prose has no hover (${language.name})`, () => expect(hoverOn(language, "get_weather ")).toBeUndefined());
}

test("other data has no hover", () => {
  expect(hover(analyseText("a.json", '{ "strict": true, "messages": "claude" }'), 4)).toBeUndefined();
});
