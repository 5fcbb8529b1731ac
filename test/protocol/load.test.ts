import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-jsonrpc/node";
import { startEditor } from "./editor";
import { BAD_NAME, longConversation } from "./samples";

const LARGE = longConversation(16);

test("a small document is answered while a large one is still being checked", async () => {
  const editor = await startEditor();
  editor.open("small.json", BAD_NAME);
  await editor.problems("small.json");
  editor.open("large.json", LARGE);
  const order = [];
  const check = async (name) => order.push([name, await editor.problems(name)]);
  const large = check("large.json");
  await editor.request("textDocument/inlayHint", {
    textDocument: { uri: editor.uri("large.json") },
    range: editor.rangeOf("large.json", "model"),
  });
  editor.replace("small.json", "get.weather", "get_weather");
  await Promise.all([large, check("small.json")]);
  expect(order).toEqual([
    ["small.json", []],
    ["large.json", ["invalid-tool-name"]],
  ]);
});

test("an edit stops the check of a large document's older text, and its fixes still work", async () => {
  const editor = await startEditor({ capabilities: {} });
  editor.open("large.json", LARGE);
  await editor.request("toolcheck/models", { uri: editor.uri("large.json") });
  editor.replace("large.json", "get.weather", "get weather");
  expect(await editor.next("textDocument/publishDiagnostics")).toMatchObject({
    version: 2,
    diagnostics: [{ code: "invalid-tool-name" }],
  });
  expect(await editor.request("toolcheck/status", { uri: editor.uri("large.json") })).toMatchObject({ requests: 1 });
  expect((await editor.actions("large.json", "get weather", ["quickfix"]))[0].title).toContain("get_weather");
});

test("a burst of edits is checked once", async () => {
  const editor = await startEditor({ capabilities: {} });
  editor.open("a.json", BAD_NAME);
  await editor.next("textDocument/publishDiagnostics");
  await editor.together(() => {
    for (let tokens = 4096; tokens < 4116; tokens++) editor.replace("a.json", `${tokens}`, `${tokens + 1}`);
  });
  expect(await editor.next("textDocument/publishDiagnostics")).toMatchObject({ version: 21 });
});

test("a pull that is cancelled before its turn is not computed", async () => {
  const editor = await startEditor();
  const source = new CancellationTokenSource();
  let outcome;
  await editor.together(() => {
    editor.open("a.json", BAD_NAME);
    outcome = editor.diagnostics("a.json", source.token).catch(({ code }) => code);
    source.cancel();
  });
  expect(await outcome).toBe(-32800);
});

test("memory is level after 10,000 edits and 1,000 opened and closed files", async () => {
  const editor = await startEditor({ nodeFlags: ["--expose-gc", "--require=./test/protocol/heap-probe.cjs"] });
  editor.open("a.json", BAD_NAME);
  let edits = 0;
  const work = async (files) => {
    for (let file = 0; file < files; file++) {
      const name = `folder/${edits}.json`;
      editor.open(name, BAD_NAME);
      const answers = [editor.problems(name), editor.at("hover", name, "claude")];
      for (const last = edits + 10; edits < last; edits++) {
        editor.replace("a.json", `${4096 + edits}`, `${4097 + edits}`);
        await editor.problems("a.json");
      }
      await Promise.all(answers);
      editor.close(name);
    }
    return editor.heapUsed();
  };
  const before = await work(200);
  expect((await work(1000)) - before).toBeLessThan(1024 * 1024);
}, 180_000);
