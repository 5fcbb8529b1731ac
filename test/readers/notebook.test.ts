import { describe, expect, it } from "vitest";
import { joinCells } from "../../server/src/readers/notebook/cells";
import { NotebookFile } from "../../server/src/readers/notebook/file";
import { analyseText, problemsOf } from "../support/analyse";
import { project } from "../support/project";
import { notebookOf } from "../support/python";

const SETUP = 'import anthropic\nclient = anthropic.Anthropic()\nMODEL = "claude-opus-5-6"';
const CALL = `client.messages.create(
    model=MODEL, max_tokens=1024, tools=tools,
    tool_choice={"type": "any"},
    messages=[{"role": "user", "content": "Hi"}],
)`;
const FORCING = 'error forced-tool-choice-unsupported "any"';
const problemsIn = (...cells) => problemsOf(analyseText("a.ipynb", joinCells(cells)));

describe("cells", () => {
  it.each([
    "%pip install -q 'anthropic",
    "!echo ( \\\n  MODEL = 1",
    "pip install anthropic\nclient.messages?\n?client",
    "files = !ls (\nif files:\n    %cd ..\n    !ls",
    "%%bash\nMODEL=claude-haiku-5-5 (",
    '%%writefile a.py\nMODEL = "claude-haiku-5-5"',
    "%store MODEL\n%store -r other",
    '{"pasted”: "text}',
    "MODEL = ('''\n%run a\n'''[:0]\n  % ()\n  != 1) and MODEL or MODEL",
  ])("go on past %j", (cell) =>
    expect(problemsIn(SETUP, cell, CALL).map((each) => each.replace("warning", "error"))).toEqual([FORCING]),
  );

  it.each([
    "%store -r",
    "%store -r tools MODEL",
    "%run setup.py",
    '%%capture\nMODEL = "claude-haiku-5-5"',
    "MODEL = %env M",
  ])("take a name anew from %j", (cell) => expect(problemsIn(SETUP, cell, CALL)).toEqual([]));

  it.each(["%%time\n", "%time ", "%time reply = "])("check a call behind %j", (magic) =>
    expect(problemsIn(SETUP, magic + CALL.replace(/\n */g, " "))).toEqual([FORCING]),
  );

  it("run a function with the names of the cell that calls it", () => {
    const define = `def ask():\n  return ${CALL}`;
    expect(problemsIn(SETUP, define, "ask()", 'MODEL = "claude-haiku-5-5"')).toEqual([FORCING]);
    expect(problemsIn('MODEL = "claude-haiku-5-5"', define, "ask()", SETUP)).toEqual([]);
  });

  it("keep an unclosed bracket or string to their own cell", () => {
    for (const broken of ["tools = [{", 'system = """ model'])
      expect(problemsIn(SETUP, broken, CALL)).toEqual([expect.stringContaining("syntax-error"), FORCING]);
  });
});

describe("the file", () => {
  it("holds no code in other kinds of cell, other kernels or outputs", () => {
    const others = [
      { source: CALL, cell_type: "markdown" },
      { source: CALL, metadata: { vscode: { languageId: "sql" } } },
      { source: "", outputs: [{ source: [CALL], text: CALL }] },
    ];
    expect(NotebookFile.parse(notebookOf(others)).code).toBe(joinCells(["", "", ""]));
    expect(NotebookFile.parse(notebookOf([CALL], { kernelspec: { language: "R" } })).code).toBe("");
  });

  it.each([
    ["as Jupyter writes it", (text) => text],
    ["with escapes and CRLF", (text) => text.replaceAll("é", "\\u00e9").replaceAll("\n", "\r\n")],
    ["on one line", (text) => JSON.stringify(JSON.parse(text))],
    [
      "with sources as strings",
      (text) => JSON.stringify(JSON.parse(text), (key, value) => (key === "source" ? value.join("") : value), 2),
    ],
  ])("is mapped and rewritten %s", (_, respell) => {
    const outputs = [{ source: ["old"], data: { "text/plain": ["é old"] } }];
    const write = (...cells) => respell(notebookOf(cells.map((source) => ({ source, outputs }))));
    const notebook = NotebookFile.parse(write("é", '# é\nx = "é😀" + old\ny'));
    const start = notebook.code.indexOf("old");
    const span = notebook.spanOf({ source: { uri: "" }, start, end: start + 3 });
    expect(notebook.text.slice(span.start - 2, span.end)).toBe("+ old");
    expect(notebook.placeOf(start)).toEqual({ cell: 2, cellLine: 2 });
    const changed = ["é", '# é\nx = "é😀" + old\ny\nz = "new"'];
    expect(notebook.withCode(joinCells(changed)).text).toBe(write(...changed));
  });
});

describe("on the command line", () => {
  const outputs = [
    { output_type: "display_data", data: { "image/png": "A".repeat(30_000_000), "text/plain": [CALL] } },
  ];
  const written = (call, more = {}) =>
    notebookOf([{ cell_type: "markdown", source: "# Title" }, SETUP, { source: call, ...more }]);

  it("names the cell in every format, at a place in the file", () => {
    const { check, run, read } = project({ "a.ipynb": written(CALL) });
    const [{ line, column, endColumn, cell, cellLine }] = check().diagnostics;
    expect(
      read("a.ipynb")
        .split("\n")
        [line - 1].slice(column - 1, endColumn - 1),
    ).toBe('\\"any\\"');
    expect({ cell, cellLine }).toEqual({ cell: 3, cellLine: 3 });
    expect(run(["check"]).stdout).toContain(`a.ipynb:${line}:${column} (cell 3)`);
    expect(run(["check"]).stdout).toContain('3 | tool_choice={"type": "any"},');
    for (const format of ["github", "sarif"])
      expect(run(["check", "--format", format]).stdout).toContain("Cell 3, line 3: ");
  });

  it("fixes the code, and leaves large outputs as they are", () => {
    const { check, read } = project({ "a.ipynb": written(CALL, { outputs }) });
    expect(check(["--fix", "--unsafe-fixes"])).toMatchObject({ problems: [], summary: { requests: 1, fixed: 1 } });
    expect(read("a.ipynb") === written(CALL.replace("any", "auto"), { outputs })).toBe(true);
  });

  it("follows imports from the notebook's folder", () => {
    const { check } = project({ "a.ipynb": notebookOf(["from setup import client, MODEL", CALL]), "setup.py": SETUP });
    expect(check().problems).toEqual(["a.ipynb error forced-tool-choice-unsupported"]);
  });

  it("says so when a notebook with requests cannot be read", () => {
    const { check } = project({ "a.ipynb": written(CALL).slice(0, -9), "empty.ipynb": "" });
    expect(check().problems).toEqual([expect.stringMatching(/^a.ipynb \w+ unreadable-file$/)]);
  });
});
