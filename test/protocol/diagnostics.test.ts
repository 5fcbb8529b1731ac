import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { request, tool } from "../support/cases";
import { eventually, problemsIn, startEditor } from "./editor";
import { BAD_NAME, example, HEADLINE_RULES, json, ROUND_TRIP } from "./samples";

describe("pulled diagnostics", () => {
  test.each(["request.json", "agent.ts"])("%s has the three headline errors", async (name) => {
    const editor = await startEditor();
    editor.open(name, example(name));
    expect(await editor.problems(name)).toEqual(HEADLINE_RULES);
    expect(editor.published(name)).toBeUndefined();
  });

  test("a finding has its range, level, source and page", async () => {
    const editor = await startEditor();
    editor.open("a.json", BAD_NAME.replace("What is", "😀 What is").replace(/\n\s*/g, " "));
    const [diagnostic] = await editor.diagnostics("a.json");
    expect(diagnostic).toMatchObject({
      range: editor.rangeOf("a.json", '"get.weather"'),
      severity: 1,
      source: "toolcheck",
    });
    expect(basename(fileURLToPath(diagnostic.codeDescription.href))).toBe("invalid-tool-name.md");
  });

  test("advice is a hint", async () => {
    const editor = await startEditor();
    editor.open("a.json", json(request({ tools: [tool({ description: "Weather." })] })));
    expect(await editor.diagnostics("a.json")).toMatchObject([{ code: "thin-tool-description", severity: 4 }]);
  });

  test("a finding points to the related place", async () => {
    const editor = await startEditor();
    editor.open("a.json", example("request.json").replaceAll("\n", "\r\n"));
    const { relatedInformation } = (await editor.diagnostics("a.json")).at(-1);
    expect(relatedInformation.map(({ location }) => editor.quote(location))).toEqual(['a.json: "tool_result"']);
  });

  test("they follow edits", async () => {
    const editor = await startEditor();
    editor.open("a.json", BAD_NAME);
    editor.replace("a.json", "get.weather", "get_weather");
    expect(await editor.problems("a.json")).toEqual([]);
    editor.replace("a.json", "get_weather", "get weather");
    expect(await editor.problems("a.json")).toEqual(["invalid-tool-name"]);
  });

  test("an edited document answers as a newly opened one does, also after a broken text", async () => {
    const editor = await startEditor();
    const answers = async (name) => {
      const all = [
        await editor.diagnostics(name),
        await editor.actions(name, "get.weather"),
        await editor.at("references", name, "get.weather", { context: { includeDeclaration: true } }),
        await editor.at("hover", name, "tool_use_id"),
      ];
      return JSON.stringify(all)
        .replaceAll(name, "")
        .replace(/"version":\d+/g, "");
    };
    editor.open("edited.json", ROUND_TRIP.replaceAll("get_weather", "get.weather"));
    const edits = [
      ['"max_tokens": ', '"max_tokens": 1'],
      ['"max_tokens"', '"system\n  "max_tokens"'],
      ['"system', '"system": "Be brief.",'],
      ["Is it raining in Oslo?", ""],
      ["{", "["],
      ["[", "\n\n{"],
      ['"type": "object",', ""],
    ];
    for (const [old, text] of edits) {
      editor.replace("edited.json", old, text);
      editor.open("opened.json", editor.text("edited.json"));
      expect(await answers("edited.json")).toBe(await answers("opened.json"));
      editor.close("opened.json");
    }
  });

  test("each line of JSONL is a request", async () => {
    const editor = await startEditor();
    const lines = [request(), JSON.parse(BAD_NAME)].map((params, index) =>
      JSON.stringify({ custom_id: `r${index}`, params }),
    );
    editor.open("batch.jsonl", lines.join("\n"));
    expect(await editor.diagnostics("batch.jsonl")).toMatchObject([
      { code: "invalid-tool-name", range: { start: { line: 1 } } },
    ]);
  });

  test.each(["untitled:Untitled-1", "vscode-vfs://github/some/repository/a.json"])("%s is checked", async (uri) => {
    const editor = await startEditor({ roots: [] });
    editor.open(uri, BAD_NAME, "json");
    expect(await editor.problems(uri)).toEqual(["invalid-tool-name"]);
  });

  test("a document that is unrelated, or not open, has none", async () => {
    const editor = await startEditor();
    editor.open("package.json", '{ "name": "a.b", "tools": [');
    expect(await editor.diagnostics("package.json")).toEqual([]);
    expect(await editor.diagnostics("missing.json")).toEqual([]);
  });
});

describe("a client that cannot pull", () => {
  test("gets them on open and on edit, and loses them on close", async () => {
    const editor = await startEditor({ capabilities: {} });
    expect(editor.capabilities.diagnosticProvider).toBeUndefined();
    editor.open("a.json", BAD_NAME);
    expect(await editor.next("textDocument/publishDiagnostics")).toMatchObject({
      version: 1,
      diagnostics: [{ code: "invalid-tool-name" }],
    });
    editor.replace("a.json", "claude-sonnet-5", "claude-2.1");
    await eventually(() => expect(problemsIn(editor.published("a.json"))).toContain("retired-model"));
    editor.close("a.json");
    await eventually(() => expect(editor.published("a.json")).toEqual([]));
  });

  test("gets them anew when the configuration changes", async () => {
    const editor = await startEditor({ capabilities: {} });
    editor.open("a.json", BAD_NAME);
    await editor.next("textDocument/publishDiagnostics");
    editor.open("toolcheck.json", json({ rules: { "invalid-tool-name": "off" } }));
    await eventually(() => expect(editor.published("a.json")).toEqual([]));
  });
});

test("the server ends cleanly", async () => {
  const editor = await startEditor();
  await editor.request("shutdown");
  editor.notify("exit");
  await eventually(() => expect(editor.server.exitCode).toBe(0));
});
