import { describe, expect, test } from "vitest";
import { eventually, startEditor } from "./editor";
import { BAD_NAME, example, HEADLINE_RULES, ROUND_TRIP } from "./samples";

const titled = (actions, start) => actions.find(({ title }) => title.startsWith(start));

describe("quick fixes", () => {
  test.each(["request.json", "agent.ts"])("the preferred ones clear %s", async (name) => {
    const editor = await startEditor();
    editor.open(name, example(name));
    for (const rule of HEADLINE_RULES) {
      const [{ code, range }] = await editor.diagnostics(name);
      expect(code).toBe(rule);
      const context = { diagnostics: [], only: ["quickfix"] };
      const actions = await editor.request("textDocument/codeAction", {
        textDocument: { uri: editor.uri(name) },
        range,
        context,
      });
      const preferred = actions.filter(({ isPreferred }) => isPreferred);
      expect(preferred).toMatchObject([{ kind: "quickfix", diagnostics: [{ code }] }]);
      editor.apply(preferred[0].edit);
    }
    expect(await editor.problems(name)).toEqual([]);
  });

  test("one is tied to the version that it was made for", async () => {
    const editor = await startEditor();
    editor.open("a.json", BAD_NAME);
    editor.replace("a.json", "4096", "2048");
    const [{ edit }] = await editor.actions("a.json", "get.weather");
    expect(edit.documentChanges).toMatchObject([{ textDocument: { uri: editor.uri("a.json"), version: 2 } }]);
  });

  test("a client without versioned edits gets plain ones", async () => {
    const editor = await startEditor({ capabilities: {} });
    editor.open("a.json", BAD_NAME);
    const [{ edit }] = await editor.actions("a.json", "get.weather");
    expect(Object.keys(edit.changes)).toEqual([editor.uri("a.json")]);
  });

  test("there are none away from a finding", async () => {
    const editor = await startEditor();
    editor.open("a.json", BAD_NAME);
    expect(await editor.actions("a.json", "max_tokens", ["quickfix"])).toEqual([]);
  });
});

describe("fix all", () => {
  test("applies the safe fixes only, and leaves the other lines alone", async () => {
    const editor = await startEditor();
    editor.open("a.json", example("request.json"));
    const [action, ...others] = await editor.actions("a.json", "model", ["source.fixAll"]);
    expect([action.kind, others]).toEqual(["source.fixAll.toolcheck", []]);
    expect(action.edit.documentChanges[0].edits.every(({ range }) => range.start.line > 20)).toBe(true);
    editor.apply(action.edit);
    expect(await editor.problems("a.json")).toEqual(HEADLINE_RULES.slice(0, 2));
    expect(await editor.actions("a.json", "model", ["source.fixAll.toolcheck"])).toEqual([]);
  });

  test("leaves an ignored file alone", async () => {
    const editor = await startEditor({ files: { "toolcheck.json": '{ "ignore": ["a.json"] }' } });
    editor.open("a.json", example("request.json"));
    expect(await editor.actions("a.json", "model", ["source.fixAll"])).toEqual([]);
  });
});

describe("ignoring", () => {
  test.each(["here", "in this file"])("a comment silences a finding %s", async (where) => {
    const editor = await startEditor();
    editor.open("a.jsonc", BAD_NAME);
    editor.apply(titled(await editor.actions("a.jsonc", "get.weather"), `Ignore invalid-tool-name ${where}`).edit);
    expect(editor.text("a.jsonc")).toContain("// toolcheck-ignore");
    expect(await editor.problems("a.jsonc")).toEqual([]);
  });

  test.each([
    ["a new", {}],
    ["the existing", { "toolcheck.json": '{\n  // Ours.\n  "model": "claude-sonnet-5"\n}\n' }],
  ])("plain JSON gets an entry in %s toolcheck.json", async (_, files) => {
    const editor = await startEditor({ files });
    for (const name of ["data/a.json", "data/b.json"]) editor.open(name, BAD_NAME);
    const ignores = (await editor.actions("data/a.json", "get.weather")).filter(({ title }) =>
      title.startsWith("Ignore"),
    );
    expect(ignores.map(({ title }) => title)).toEqual(["Ignore invalid-tool-name for this file in toolcheck.json"]);
    editor.apply(ignores[0].edit);
    await eventually(async () => expect(await editor.problems("data/a.json")).toEqual([]));
    expect(await editor.problems("data/b.json")).toEqual(["invalid-tool-name"]);
    expect(await editor.problems("toolcheck.json")).toEqual([]);
  });
});

test.each([
  ["Make", '"strict": true'],
  ["Add an input example", '"input_examples"'],
])("the refactoring '%s ...' keeps the request valid", async (title, added) => {
  const editor = await startEditor();
  editor.open("a.json", ROUND_TRIP);
  editor.apply(titled(await editor.actions("a.json", "description", ["refactor"]), title).edit);
  expect(editor.text("a.json")).toContain(added);
  expect(await editor.problems("a.json")).toEqual([]);
});
