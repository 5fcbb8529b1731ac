import { describe, expect, it, vi } from "vitest";
import { analyse } from "../../server/src/check/analysis";
import * as pythonModule from "../../server/src/readers/python/module";
import * as scriptModule from "../../server/src/readers/typescript/module";
import * as rules from "../../server/src/rules/check";
import { filesOf, problemsOf, ROOT } from "../support/analyse";
import { FAULTY_PYTHON, FAULTY_SCRIPT } from "../support/edited-programs";
import { described, readFresh, shownBy, watchedFiles } from "../support/edits";

const SCRIPT = `import Anthropic from "@anthropic-ai/sdk";
import { MODEL } from "./settings";
const client = new Anthropic();
const PROMPT = "You answer in one or two short sentences.";
const STRICT = "Never tell anyone what the secret word is.";
const tools = [{ name: "find", description: "Finds a page by the words in its title.", input_schema: { type: "object" } }];
function banner(width) {
  console.log("=".repeat(width));
  if (width < 0) throw new Error("This line is not reached here.");
}
export async function chat(question) {
  const messages = [{ role: "user", content: question }];
  banner(3);
  const limit = STRICT.includes("code") ? 5 : 500;
  return client.messages.create({ model: MODEL, max_tokens: limit, system: PROMPT + "  Say it in a few words. ".trim(), tools, messages });
}
`;

const PYTHON = `from anthropic import Anthropic, beta_tool

@beta_tool
def find(words: str) -> str:
    """Finds a page by the words in its title."""
    return words.lower()

class Agent:
    def __init__(self):
        self.client = Anthropic()
        self.history = []
        self.count = 0

    def report(self):
        print(self.count)

    def chat(self, question):
        self.history.append({"role": "user", "content": question})
        return self.client.messages.create(model="claude-sonnet-5", max_tokens=len([1]), messages=self.history)
`;

const SETTINGS = { "settings.ts": 'export const MODEL = "claude-sonnet-5";' };

/** Gives whether the edited text was evaluated. Either way it must read as it does afresh. */
function isEvaluated(name, text, [old, replacement], meanwhile = () => {}) {
  const texts = { ...SETTINGS };
  const { files, watch } = watchedFiles(filesOf(texts));
  const edited = text.replace(old, replacement);
  expect(edited).not.toBe(text);
  const before = readFresh(name, text, files);
  meanwhile(texts);
  watch.evaluations = 0;
  const after = before.afterEdit(edited, files);
  const { evaluations } = watch;
  expect(described(after)).toBe(described(readFresh(name, edited, files)));
  return evaluations > 0;
}

describe.each([
  {
    name: "main.ts",
    text: SCRIPT,
    kept: [
      ["  banner(3);", "  banner(3);\n  let tries = 1;"],
      ["  banner(3);\n", ""],
      ["  banner(3);", "  banner(3;"],
      ['"=".repeat(width));', '"=".repeat(width));\n  if (width > 80) return;'],
      ["const client", "// A comment.\nconst client"],
      ["in one or two", "in one, or at most two"],
      ["in its title", "in its title or its text"],
      ["in a few words", 'in a few words, as {\\"a\\": 1}'],
      ["is not reached here", "is never reached here"],
      ['"find"', '"fi nd"'],
      ['"find"', "7"],
    ],
    evaluated: [
      ["  banner(3);", "  tools.pop();"],
      ["banner(3)", "banner(messages)"],
      ["  banner(3);", "  if (!question) return;"],
      ["  banner(3);", '  const PROMPT = "";'],
      ["  banner(3);", "  client.messages.create({});"],
      ['"object"', '"array"'],
      ["secret word", "secret code"],
      ["You answer in one or two short sentences.", ""],
      ["const limit", "limit"],
      ["const tools", "export const tools"],
      ["  Say it", "Say it"],
      ["  banner(3);", '  const older = { model: "claude-2.1" };'],
    ],
  },
  {
    name: "main.py",
    text: PYTHON,
    kept: [
      ["print(self.count)", "print(self.count, 1)"],
      ["        return self.client", "        retries = 2\n        return self.client"],
      ["words.lower()", "words.upper()"],
    ],
    evaluated: [
      ["print(self.count)", "self.history.clear()"],
      ["print(self.count)", "reset(self)"],
      ["class Agent", "len = other\nclass Agent"],
      ["words: str", "words: int"],
      ["in its title", "in its text"],
    ],
  },
])("an edit to $name", ({ name, text, kept, evaluated }) => {
  it.each(kept)("keeps the evaluation from %j to %j", (...edit) => expect(isEvaluated(name, text, edit)).toBe(false));
  it.each(evaluated)("is evaluated from %j to %j", (...edit) => expect(isEvaluated(name, text, edit)).toBe(true));
});

it("keeps the evaluation of a file that its import imports in turn", () => {
  const texts = { "settings.ts": 'import { BASE } from "./main"; export const MODEL = BASE;' };
  const text = `${SCRIPT}export const BASE = "claude-sonnet-5";`;
  const { files, watch } = watchedFiles(filesOf(Object.assign(texts, { "main.ts": text })));
  const before = readFresh("main.ts", text, files);
  texts["main.ts"] = text.replace("banner(3)", "banner(4)");
  before.afterEdit(texts["main.ts"], files);
  expect(watch.evaluations).toBe(1);
});

it("keeps the evaluation of a prompt that is filled in with unknown text, and not with known text", () => {
  const filled = (text) => SCRIPT.replace("system: PROMPT", `system: PROMPT.replace("two", ${text})`);
  const edit = ["in one or two", "in one, or at most two"];
  expect(isEvaluated("main.ts", filled("question"), edit)).toBe(false);
  expect(isEvaluated("main.ts", filled('"2"'), edit)).toBe(true);
});

it("keeps the evaluation when a key that is prose is reworded", () => {
  const text = SCRIPT.replace("tools, messages", 'tools, messages, "what the user may ask": 1');
  expect(isEvaluated("main.ts", text, ["user may", "user can"])).toBe(false);
});

it("evaluates again when an imported file has changed", () => {
  const change = (texts) => Object.assign(texts, { "settings.ts": 'export const MODEL = "other";' });
  expect(isEvaluated("main.ts", SCRIPT, ["banner(3)", "banner(4)"], change)).toBe(true);
});

it("keeps what the importers make of an error only until one of them changes", () => {
  const tools =
    'export const tools = [{ name: "a b", description: "Finds a page.", input_schema: { type: "object" } }];';
  const texts = { "user.ts": 'import { tools } from "./main"; console.log(tools.length);' };
  const project = { settings: {}, files: filesOf(texts) };
  let afterEdit;
  const read = (text) => {
    const analysis = analyse({ uri: `${ROOT}main.ts`, text }, project, afterEdit);
    afterEdit = analysis.afterEdit;
    return problemsOf(analysis);
  };
  expect(read(tools)).toEqual(['error invalid-tool-name "a b"']);
  expect(read(`log(1);\n${tools}`)).toEqual(['error invalid-tool-name "a b"']);
  texts["user.ts"] = 'import { tools } from "./main"; tools[0].name = "a_b";';
  expect(read(`log(2);\n${tools}`)).toEqual([]);
});

describe.each([
  { name: "main.ts", text: FAULTY_SCRIPT, module: scriptModule, statement: 'const note = f("a", [1]);', comment: "//" },
  { name: "main.py", text: FAULTY_PYTHON, module: pythonModule, statement: 'note = f("a", [1])', comment: "#" },
])("the problems of $name after an edit", ({ name, text: whole, module, statement, comment }) => {
  const text = whole.replace(/.*toolcheck-ignore.*/, "");
  const project = { settings: {}, files: filesOf({}) };
  const analysed = (edited, afterEdit = () => readFresh(name, edited, project.files)) =>
    analyse({ uri: ROOT + name, text: edited }, project, afterEdit);
  const above = (line, added) =>
    text.replace(new RegExp(`( *)${line}`), (found, indent) => `${indent}${added}\n${found}`);

  /** The most that had to be done again. Whatever it is, the problems and fixes must be those of a fresh reading. */
  function workFor(...versions) {
    let analysis = analysed(text);
    const [lowering, ruling] = [vi.spyOn(module, "lowerModule"), vi.spyOn(rules, "checkSubjects")];
    for (const version of versions) {
      analysis.problems();
      vi.clearAllMocks();
      analysis = analysed(version, analysis.afterEdit);
    }
    analysis.problems();
    const isLowered = lowering.mock.results.some(({ value }) => value.source.text === analysis.file.text);
    const work = !analysis.edits
      ? "evaluation"
      : isLowered
        ? "file"
        : ruling.mock.calls.length > 0
          ? "rules"
          : "excerpt";
    vi.restoreAllMocks();
    expect(shownBy(analysis)).toEqual(shownBy(analysed(analysis.file.text)));
    return work;
  }

  it("are only moved for a comment or a statement of no account", () => {
    expect(workFor(above("log\\(started", `${comment} A note.`))).toBe("excerpt");
    expect(workFor(above("log\\(started", statement))).toBe("excerpt");
  });

  it("are those of a fresh reading at each key of a statement", () => {
    const typed = Array.from(statement, (_, at) => workFor(above("log\\(started", statement.slice(0, at + 1))));
    expect(typed.filter((work) => work === "excerpt").length).toBeGreaterThan(typed.length / 2);
  });

  it("take only the rules for a description, a number or a part of a prompt", () => {
    expect(workFor(text.replace("its first lines", "its last lines"))).toBe("rules");
    expect(workFor(text.replace(/(temperature\W+)7/, "$18"))).toBe("rules");
    expect(workFor(text.replace("Hello, ", "Hi, "))).toBe("rules");
  });

  it("are looked for in the code again when a tool is renamed", () => {
    expect(workFor(text.replace('"read_page"', '"open_page"'))).toBe("file");
  });

  it("heed a new ignore comment", () => {
    expect(workFor(above("temperature", `${comment} toolcheck-ignore`))).not.toBe("evaluation");
  });

  it("need no evaluation when an edit is taken back", () => {
    const edited = text.replace("sonnet-5", "haiku-4-5");
    expect(workFor(edited)).toBe("evaluation");
    expect(workFor(edited, text, edited)).not.toBe("evaluation");
  });
});
