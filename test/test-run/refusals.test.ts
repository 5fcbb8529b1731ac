import { describe, expect, test } from "vitest";
import { apiMessageIn } from "../../server/src/features/test-run/error-path";
import { Marks } from "../../server/src/features/test-run/marks";
import { locateRefusal } from "../../server/src/features/test-run/prepare";
import { placeLoggedError } from "../../server/src/features/test-run/refusals";
import { analyseText } from "../support/analyse";
import { MODEL, text } from "./mock-api";
import { BODY, OSLO, QUESTION, THINKING, WEATHER } from "./samples";
import { prepared, program } from "./support";

const RESULT = { type: "tool_result", tool_use_id: OSLO.id, content: [text("3 °C")] };
const CONVERSATION = {
  ...BODY,
  thinking: { type: "adaptive", display: "omitted" },
  tools: [{ type: "web_search_20250305", name: "web_search", max_uses: 7 }, WEATHER],
  messages: [
    { role: "user", content: "First." },
    { role: "user", content: [text("Second.")] },
    { role: "assistant", content: [THINKING, OSLO] },
    { role: "user", content: [RESULT] },
  ],
};

const textOf = (span) => span?.source.text.slice(span.start, span.end);

function refusalOf(name, source, message, { sent = (body) => body, ...options } = {}) {
  const { analysis, candidate, answers, body } = prepared(name, source, options);
  return locateRefusal(analysis, candidate, { answers, body: sent(body), message });
}

describe("a refusal", () => {
  test.each([
    ["tools.1.custom.input_schema: Invalid.", '"input_schema"'],
    ["tools.1.custom.name: Invalid.", '"get_weather"'],
    ["tools.1.custom.input_schema.properties.city.enum: Field required", '"city"'],
    ["tools.0.web_search_20250305.max_uses: Too many.", "7"],
    ["tools[0].max_uses: Too many.", "7"],
    ["thinking.adaptive.display: No.", '"omitted"'],
    ["model: claude-gone", `"${MODEL}"`],
    ["`max_tokens` must be greater than `thinking.budget_tokens`.", "1024"],
    ["messages.0.content.0.text: Empty.", '"First."'],
    ["messages.0.content.1.text.text: Empty.", '"Second."'],
    ["messages.1.content.0.thinking.signature: Invalid.", `"${THINKING.signature}"`],
    ["messages.1.content.1.tool_use.id: Invalid.", `"${OSLO.id}"`],
    ["messages.2.content.0.tool_result.content.0.text: Empty.", '"3 °C"'],
    // No merged turn has this index, so the messages are counted as written.
    ["messages.3.content.0.tool_use_id: Unexpected.", `"${OSLO.id}"`],
    ["It does not support tool types: web_search_20250305. Use web_search_20260209.", '"web_search_20250305"'],
    ["Something is wrong.", '{"model"'],
  ])("%s lands on %s", (message, expected) => {
    expect(textOf(refusalOf("a.json", JSON.stringify(CONVERSATION), message).underline)).toBe(expected);
  });

  test("follows constants and imports", () => {
    const files = {
      "tools.ts": 'const schema = { type: "object" };\nexport const tools = [{ name: "a", input_schema: schema }];',
    };
    const source = program(`import { tools } from "./tools";
      client.messages.create({ model: "${MODEL}", max_tokens: 9, tools, messages: [{ role: "user", content: words }] });`);
    const place = (message) => refusalOf("a.ts", source, message, { files, replies: ["Hi"] }).underline;
    const schema = place("tools.0.custom.input_schema: Invalid.");
    expect([schema.source.uri, textOf(schema)]).toEqual(["file:///project/tools.ts", '{ type: "object" }']);
    expect(textOf(place("messages.0.content.0: Invalid."))).toMatch(/^content$|^words$/);
  });

  test("counts only the tools that were sent", () => {
    const source = program(`client.messages.create({ model: "${MODEL}", max_tokens: 9,
      tools: [...more, ${JSON.stringify(WEATHER)}], messages: [${JSON.stringify(QUESTION)}] });`);
    const { underline } = refusalOf("a.ts", source, "tools.0.custom.name: No.", { replies: ["Leave out"] });
    expect(textOf(underline)).toBe('"get_weather"');
  });

  test("has no place when it is about a later turn, or a text that was edited since", () => {
    const later = (body) => ({ ...body, messages: [...body.messages, { role: "assistant", content: [OSLO] }] });
    expect(refusalOf("a.json", JSON.stringify(BODY), "messages.1.content.0: No.", { sent: later })).toBeUndefined();
    expect(refusalOf("a.json", JSON.stringify(BODY), "tools.0.name: No.", { sent: later })).toBeDefined();
    const before = (body) => ({ ...body, max_tokens: 5 });
    expect(refusalOf("a.json", JSON.stringify(BODY), "max_tokens: No.", { sent: before })).toBeUndefined();
  });
});

describe("an error from a log", () => {
  const WORDS = "tools.0.custom.name: String should match pattern '^a$'";
  const BODY_TEXT = JSON.stringify({ type: "error", error: { type: "invalid_request_error", message: WORDS } });
  const places = (name, source, log, at = "") =>
    placeLoggedError(analyseText(name, source), source.indexOf(at), log).map(({ underline }) => textOf(underline));

  test.each([
    ["as it is", WORDS],
    ["from the SDK", `BadRequestError: 400 ${BODY_TEXT}\n    at Function.generate (error.js:1:2)`],
    ["from Python", `Error code: 400 - {'type': 'error', 'error': {'message': "${WORDS}"}}`],
    ["inside a JSON log line", JSON.stringify({ level: "error", msg: `400 ${BODY_TEXT}` })],
    ["inside another message", JSON.stringify({ message: `400 ${BODY_TEXT}` })],
  ])("is read %s", (_, log) => expect(apiMessageIn(log)).toBe(WORDS));

  test("goes to the request that it fits best, then to the one at the cursor", () => {
    const second = { ...BODY, system: "Second.", tools: [{ ...WEATHER, name: "second" }] };
    const source = JSON.stringify({ requests: { none: { ...BODY, tools: [] }, first: BODY, second } });
    expect(places("a.json", source, WORDS)).toEqual(['"get_weather"', '"second"']);
    expect(places("a.json", source, WORDS, "Second.")).toEqual(['"second"']);
    expect(places("a.json", source, "The model is overloaded.")).toEqual([]);
  });

  test("goes to a lone tool list, and stops before items that cannot be counted", () => {
    expect(places("a.json", JSON.stringify([WEATHER]), WORDS)).toEqual(['"get_weather"']);
    const source = program(`client.messages.create({ tools: [...more, ${JSON.stringify(WEATHER)}], messages });`);
    expect(places("a.ts", source, "tools.1.custom.name: No.")).toEqual(["tools"]);
  });

  test("with no path goes to our own finding of the same mistake", () => {
    const source = JSON.stringify({ ...BODY, messages: [QUESTION, { role: "assistant", content: "It is" }] });
    const log = "This model does not support assistant message prefill. The conversation must end with a user message.";
    expect(places("a.json", source, log)).toEqual(['"assistant"']);
  });
});

describe("a mark", () => {
  const source = JSON.stringify(BODY, null, 2);
  const shownAfter = (message, edited) => {
    const marks = new Marks((uri) => uri);
    marks.add(refusalOf("a.json", source, message));
    const shown = (text) =>
      marks.within("file:///project/a.json", text).map(({ underline }) => text.slice(underline.start, underline.end));
    return [shown(edited), shown(source)].flat();
  };

  test.each([
    ["before", source.replace("1024", "123456")],
    ["after", source.replace("Lima", "Santiago")],
    ["on both sides of", source.replace("1024", "9").replace("Lima", "Santiago")],
  ])("moves with an edit %s its cause", (_, edited) => {
    expect(shownAfter("tools.0.input_schema: No.", edited)).toEqual(['"input_schema"', '"input_schema"']);
  });

  test("goes for good with an edit anywhere in its cause", () => {
    expect(shownAfter("tools.0.input_schema: No.", source.replace('"string"', '"number"'))).toEqual([]);
    expect(shownAfter("max_tokens: No.", source.replace("1024", "10240"))).toEqual([]);
  });
});
