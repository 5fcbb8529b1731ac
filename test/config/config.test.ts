import { expect, it } from "vitest";
import { configOf } from "../../server/src/config/config";
import { ignoreEntry } from "../../server/src/config/ignore-entry";
import { readConfig } from "../../server/src/config/read";
import { applyTextEdits } from "../../server/src/values/text-edits";
import { request, tool } from "../support/cases";
import { project } from "../support/project";

const broken = request({ tools: [tool({ name: "a.b" })] });
const forced = (model) => request({ model, tools: [tool()], tool_choice: { type: "any" } });
const read = (text) => readConfig({ uri: "file:///toolcheck.json", text });

it("applies the nearest file's levels, globs and overrides", () => {
  const { problems } = project({
    "toolcheck.json": `\uFEFF{ // comments are fine
      "rules": { "invalid-tool-name": "warning" },
      "ignore": ["fixtures", "!fixtures/real.json"],
      "overrides": [{ "files": ["old/**"], "rules": { "invalid-tool-name": "off" } }],
    }`,
    "a.json": broken,
    "fixtures/a.json": broken,
    "fixtures/real.json": broken,
    "old/a.json": broken,
    "own/toolcheck.json": {},
    "own/a.json": broken,
  }).check();
  expect(problems).toEqual([
    "a.json warning invalid-tool-name",
    "fixtures/real.json warning invalid-tool-name",
    "own/a.json error invalid-tool-name",
  ]);
});

it("adds and overrides models", () => {
  const models = { "claude-opus-6": { like: "claude-opus-5-6" }, "claude-opus-5-5": { forcedToolUse: true } };
  const files = {
    "toolcheck.json": { models },
    "new.json": forced("claude-opus-6"),
    "old.json": forced("claude-opus-5-5"),
  };
  expect(project(files).check().problems).toEqual(["new.json error forced-tool-choice-unsupported"]);
});

it("assumes a model and an API version where the text has none", () => {
  const code = `import Anthropic from "@anthropic-ai/sdk";
    export const ask = (model, tools, messages) =>
      new Anthropic().messages.create({ model, max_tokens: 9, tools, tool_choice: { type: "any" }, messages });`;
  const { check, write } = project({ "a.ts": code, "b.json": request({ model: "claude-sonnet-4-6", temperature: 0 }) });
  expect(check().summary).toMatchObject({ errors: 0, warnings: 1 });
  write("toolcheck.json", { model: "claude-opus-5-5", apiVersion: "2023-06-01" });
  expect(check().problems).toEqual(["a.ts error forced-tool-choice-unsupported"]);
});

it("reports a mistake in the configuration once, in that file", () => {
  const files = { "toolcheck.json": { rules: { "invalid-tool-name": "loud" } }, "a.json": broken, "b.json": request() };
  expect(project(files).check().problems).toEqual([
    "toolcheck.json error invalid-config",
    "a.json error invalid-tool-name",
  ]);
});

it.each([
  [
    '{"rules": {"invalid-tool-nam": "off", "retired-model": "hint"}}',
    '"invalid-tool-nam"',
    'Use "invalid-tool-name"',
    { rules: { "retired-model": "hint" } },
  ],
  ['{"ignores": [], "model": "m"}', '"ignores"', 'Use "ignore"', { model: "m" }],
  ['{"ignore": ["a", 7]}', "7", "must be string", { ignore: ["a"] }],
  ['{"overrides": [{"rules": {}}]}', '{"rules": {}}', "files", { overrides: [] }],
  ['{"overrides": [{"files": "a"}]}', '"a"', "must be array", { overrides: [] }],
  ['{"models": {"m": {"price": {"input": 1}}}}', '{"input": 1}', "output", { models: { m: {} } }],
  ['{"models": {"m": {"like": "n"}}}', '"n"', "not a known model", { models: { m: { like: "n" } } }],
  ['{"model": "m" "ignore": []}', '"ignore"', "Comma expected", { model: "m", ignore: [] }],
  ["[]", "[]", "must be object", {}],
])("finds the mistake in %s and keeps the rest", (text, place, message, data) => {
  const config = read(text);
  expect(text.slice(config.findings[0].start, config.findings[0].end)).toBe(place);
  expect(config.findings[0].message).toContain(message);
  expect(config.data).toEqual(data);
});

it.each(["", "{}", '{\n  // mine\n  "overrides": [{ "files": ["x"] }]\n}'])(
  "adds an entry for one file to %j",
  (text) => {
    const edits = ignoreEntry({ uri: "file:///toolcheck.json", text }, "app/[id]/a.json", "retired-model");
    const { data, findings } = read(applyTextEdits(text, edits));
    expect(findings).toEqual([]);
    expect(configOf(data).settingsFor("app/[id]/a.json").rules).toEqual({ "retired-model": "off" });
    expect(configOf(data).settingsFor("app/i/a.json").rules).toBeUndefined();
  },
);

it("shows a hint that is raised to a warning, although hints are not asked for", () => {
  const files = {
    "toolcheck.json": { rules: { "thin-tool-description": "warning" } },
    "a.json": tool({ description: undefined }),
  };
  expect(project(files).run(["check"]).stdout).toContain("warning thin-tool-description");
});

it("takes a configured model for --model", () => {
  const models = { "claude-opus-6": { like: "claude-opus-5-6" } };
  const { check } = project({ "toolcheck.json": { models }, "a.json": forced("claude-sonnet-5") });
  expect(check(["--model", "claude-opus-6"]).problems).toEqual(["a.json error forced-tool-choice-unsupported"]);
});
