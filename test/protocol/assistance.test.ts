import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startEditor } from "./editor";
import { ROUND_TRIP } from "./samples";

describe.each([
  ["a.json", ROUND_TRIP],
  ["a.ts", `import Anthropic from "@anthropic-ai/sdk";\nnew Anthropic().messages.create(${ROUND_TRIP});`],
])("in %s", (name, source) => {
  async function opened(options) {
    const editor = await startEditor(options);
    editor.open(name, source);
    return editor;
  }

  test("completion offers the models, and its edit replaces the half-typed id", async () => {
    const editor = await opened();
    editor.replace(name, "claude-sonnet-5", "claude-h");
    const items = await editor.at("completion", name, 'h"');
    const { textEdit, documentation } = items.find(({ label }) => label.includes("claude-haiku-5-5"));
    expect(documentation.kind).toBe("markdown");
    expect(TextDocument.applyEdits(editor.document(name), [textEdit])).toBe(source.replace("sonnet-5", "haiku-5-5"));
    expect(items.map(({ sortText }) => sortText)).toEqual(items.map(({ sortText }) => sortText).sort());
  });

  test.each([true, false])("completion sends tab stops only if snippetSupport (%s)", async (snippetSupport) => {
    const editor = await opened({
      capabilities: { textDocument: { completion: { completionItem: { snippetSupport } } } },
    });
    editor.replace(name, '"max_tokens"', '"sys",\n  "max_tokens"');
    const items = await editor.at("completion", name, "sys");
    const { textEdit, insertTextFormat } = items.find(({ label }) => label === "system");
    expect([textEdit.newText.includes("$"), insertTextFormat]).toEqual([
      snippetSupport,
      snippetSupport ? 2 : undefined,
    ]);
  });

  test("completion holds documentation back for a client that asks for it item by item", async () => {
    const completionItem = { resolveSupport: { properties: ["documentation"] } };
    const editor = await opened({ capabilities: { textDocument: { completion: { completionItem } } } });
    const item = (await editor.at("completion", name, "max_tokens")).find(({ label }) => label === "system");
    expect(item.documentation).toBeUndefined();
    const resolved = await editor.connection.sendRequest("completionItem/resolve", item);
    expect(resolved).toMatchObject({ ...item, documentation: { value: expect.stringContaining("Instructions") } });
  });

  test("completion names the range once for a client that takes defaults", async () => {
    const completionList = { itemDefaults: ["editRange"] };
    const editor = await opened({ capabilities: { textDocument: { completion: { completionList } } } });
    const { itemDefaults, items } = await editor.at("completion", name, "claude-sonnet-5");
    const edit = {
      range: itemDefaults.editRange,
      newText: items.find(({ label }) => label === "claude-haiku-5-5").textEditText,
    };
    expect(TextDocument.applyEdits(editor.document(name), [edit])).toBe(source.replace("sonnet-5", "haiku-5-5"));
  });

  test("hover shows a model's card", async () => {
    const editor = await opened();
    const { range, contents } = await editor.at("hover", name, "claude-sonnet-5");
    expect(editor.document(name).getText(range)).toContain("claude-sonnet-5");
    expect(contents).toMatchObject({ kind: "markdown", value: expect.stringContaining("Claude Sonnet 5") });
  });

  test("definition leads from a result to its call", async () => {
    const editor = await opened();
    const [{ range }] = await editor.at("definition", name, /toolu_1",\s+"content/.exec(source)[0]);
    expect(range.start.line).toBe(editor.rangeOf(name, "toolu_1").start.line);
  });

  test.each([
    [true, 3],
    [false, 2],
  ])("references with includeDeclaration %s are %i", async (includeDeclaration, count) => {
    const editor = await opened();
    expect(await editor.at("references", name, "get_weather", { context: { includeDeclaration } })).toHaveLength(count);
  });

  test("rename changes a tool everywhere, and refuses a name that the API would", async () => {
    const editor = await opened();
    expect(await editor.at("prepareRename", name, "get_weather")).toMatchObject({ placeholder: "get_weather" });
    expect(await editor.at("prepareRename", name, "max_tokens")).toBeNull();
    await expect(editor.at("rename", name, "get_weather", { newName: "a.b" })).rejects.toMatchObject({ code: -32803 });
    editor.apply(await editor.at("rename", name, "get_weather", { newName: "look_outside" }));
    expect(editor.text(name)).toBe(source.replaceAll("get_weather", "look_outside"));
  });

  test("an inlay hint names the tool of each result", async () => {
    const editor = await opened();
    const hints = await editor.request("textDocument/inlayHint", {
      textDocument: { uri: editor.uri(name) },
      range: editor.rangeOf(name, source),
    });
    const { line } = editor.rangeOf(name, "tool_use_id").start;
    expect(hints).toMatchObject([{ label: expect.stringContaining("get_weather"), position: { line } }]);
  });
});

test("outside a request, it stays out of the way", async () => {
  const editor = await startEditor();
  editor.open("package.json", '{ "name": "app", "model": "tesla" }');
  for (const method of ["completion", "hover", "prepareRename"])
    expect(await editor.at(method, "package.json", "tesla")).toBeNull();
  expect(await editor.actions("package.json", "tesla")).toEqual([]);
});
