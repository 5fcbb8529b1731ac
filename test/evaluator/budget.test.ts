import { describe, expect, it } from "vitest";
import { analyseText, filesOf, problemsOf } from "../support/analyse";
import { described, readFresh, watchedFiles } from "../support/edits";
import { PRELUDE } from "../support/programs";

const BAD_TOOL = '{ name: "a.b", description: "Does it.", input_schema: { type: "object" } }';
const BASE = 'model: "claude-sonnet-5", max_tokens: 9, messages: [{ role: "user", content: "Hi" }]';

/** Its cost is the square of its length, so it is past any budget that grows with the length. */
const COSTLY = `let stops = [${'"x", '.repeat(10_000)}]; ${"stops = [...stops]; ".repeat(10_000)}`;
const analysed = (code) => analyseText("main.ts", `${PRELUDE}${COSTLY}\n${code}`);

describe("past the budget", () => {
  it("reads a call for what it spells out, warns at most, and counts it as checked in part", () => {
    const analysis = analysed(`client.messages.create({ ${BASE}, stop_sequences: stops, tools: [${BAD_TOOL}] })`);
    expect(problemsOf(analysis)).toEqual(['warning invalid-tool-name "a.b"']);
    expect(analysis.subjects.map(({ partial }) => partial)).toEqual([true]);
  });

  it("only warns of a definition, which other code may repair", () => {
    const code = `const tool = ${BAD_TOOL}; client.messages.create({ ${BASE}, stop_sequences: stops, tools: [tool] })`;
    expect(problemsOf(analysed(code))).toEqual(['warning invalid-tool-name "a.b"']);
  });

  it("knows the file's constants", () => {
    const code = `const NAME = "a.b"; const TOOLS = [{ name: NAME, input_schema: { type: "object" } }];
      const MODEL = "claude-sonnet-5"; function ask() { const most = "9";
        client.messages.create({ ${BASE}, model: MODEL, max_tokens: most, stop_sequences: stops, tools: TOOLS }); }`;
    expect(problemsOf(analysed(code))).toEqual(['warning invalid-tool-name "a.b"', 'warning wrong-type "9"']);
  });

  it.each([
    ["is assigned twice", 'let most = "9"; most = 9;', "max_tokens: most"],
    ["is stored into", 'const more = { max_tokens: "9" }; more.max_tokens = 9;', "...more"],
    ["is empty", "const history = []; fill(history);", "messages: history"],
    ["is a function's own object", 'const more = { max_tokens: "9" }; repair(more);', "...more"],
    ["is defined by itself", "const first = second, second = first;", "max_tokens: first"],
  ])("does not know a name that %s", (_, setUp, field) => {
    const call = `client.messages.create({ ${BASE}, stop_sequences: stops, ${field} })`;
    const analysis = analysed(`function ask() { ${setUp} ${call} }`);
    expect(analysis.subjects.map(({ partial }) => partial)).toEqual([true]);
    expect(problemsOf(analysis)).toEqual([]);
  });

  it("does not hide that a raw HTTP call went unchecked", () => {
    const code = `let url; url = "https://api.anthropic.com/v1/messages"; let body; body = { ${BASE}, stop_sequences: stops };
      fetch(url, { method: "POST", body: JSON.stringify(body) });`;
    expect(problemsOf(analysed(code))).toEqual(["warning limit-exceeded i"]);
  });

  it("is not paid for again after an edit elsewhere", () => {
    const { files, watch } = watchedFiles(filesOf({}));
    const text = `${PRELUDE}${COSTLY}\nclient.messages.create({ ${BASE}, stop_sequences: stops });`;
    const edited = readFresh("main.ts", text, files).afterEdit(`log(1);\n${text}`, files);
    expect(watch.evaluations).toBe(1);
    expect(described(edited)).toBe(described(readFresh("main.ts", `log(1);\n${text}`, files)));
  });
});

it("spends nothing on costly code that no request depends on", () => {
  const analysis = analysed(`const tools = [${BAD_TOOL}]; client.messages.create({ ${BASE}, tools })`);
  expect(problemsOf(analysis)).toEqual(['error invalid-tool-name "a.b"']);
});

it("stays small where each branch puts an item at the other end of a list", () => {
  const branches = 'if (first()) stops.unshift("a"); else stops.push("b");'.repeat(40);
  const code = `const stops = ["x"]; ${branches} client.messages.create({ ${BASE}, stop_sequences: stops, tools: [${BAD_TOOL}] })`;
  expect(problemsOf(analyseText("main.ts", PRELUDE + code))).toEqual(['error invalid-tool-name "a.b"']);
});

it("checks each message of a long, growing history, and not again for each later call", () => {
  const turn = (at) => `history.push({ role: "user", content: ${at === 20 || at === 90 ? at : '"Hi"'} });
    client.messages.create({ model: "claude-sonnet-5", max_tokens: 9, messages: history });
    history.push({ role: "assistant", content: "Hello." });`;
  const turns = Array.from({ length: 100 }, (_, at) => turn(at)).join("\n");
  const analysis = analyseText("main.ts", `${PRELUDE}const history = []; ${turns}`);
  expect(problemsOf(analysis)).toEqual(["error wrong-type 20", "error wrong-type 90"]);
  const { value } = analysis.subjects.findLast(({ role }) => role === "request");
  expect(value.properties.at(-1).value.items.length).toBeLessThan(50);
});

it("is silent past the budget about a definition that turns out to be nothing", () => {
  const analysis = analysed("export const adapted = { input_schema: stops };");
  expect(analysis.subjects).toEqual([]);
  expect(problemsOf(analysis)).toEqual([]);
});

it("checks a request in full although a long table is searched many times for its prompt", () => {
  const rows = Array.from({ length: 1500 }, (_, index) => `{ title: "Act ${index}", note: "On ${index}" }`);
  const words = Array.from({ length: 60 }, (_, index) => `"word ${index}"`);
  const code = `${PRELUDE}const ROWS = [${rows}];
    const search = (word) => ROWS.filter((row) => row.title.toLowerCase().includes(word) || row.note.trim().includes(word) || row.note === word);
    const found = []; for (const word of [${words}]) found.push(...search(word));
    client.messages.create({ ${BASE}, stop_sequences: found.map((row) => row.title), tools: [${BAD_TOOL}] })`;
  expect(problemsOf(analyseText("main.ts", code))).toEqual(['error invalid-tool-name "a.b"']);
});
