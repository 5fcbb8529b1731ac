import { describe, expect, it } from "vitest";
import { signFilter } from "../../server/src/integrations";
import { finds, sends } from "../support/programs";
import { project } from "../support/project";
import { finds as findsInPython, gives } from "../support/python";

const RETIRED = '"claude-3-opus-20240229"';
const HI = '[{"role": "user", "content": "Hi"}]';

describe("keys that are assigned to an unknown object", () => {
  sends("are sent", "const body = base(); body.a = 1; send(body)", "{a: 1, ...}");
  sends(
    "are spread",
    "const body = base(); Object.assign(body, { a: 1 }); send({ ...body, b: 2 })",
    "{a: 1, b: 2, ...}",
  );
  sends(
    "stay in their branch",
    "const body = base(); if (q) body.a = 1; else { body.b = 2; send(body) }",
    "{b: 2, ...}",
  );
  sends("go when it escapes", "const body = base(); body.a = 1; repair(body); send(body)", "{...}");
  sends("go with an unknown method", "const body = base(); body.a = 1; body.repair(); send(body)", "{...}");
  sends("may hold the object itself", "const body = base(); body.a = body; repair(body); send(body)", "{...}");
  sends("go when deleted", "const body = base(); body.a = 1; delete body.a; send({ ...body })", "{a: ..., ...}");
  findsInPython(
    "keep the level of a default",
    `
    def ask(extra, choice="auto"):
        params = common(**extra)
        if extra:
            params["tool_choice"] = choice
        send(**params)`,
    'warning foreign-tool-choice "auto"',
  );
});

describe("a decorated helper that is handed the SDK's method", () => {
  const helper = (decorator) => ({
    "retry.py": `@${decorator}\ndef call(action, **given):\n    return action(**given)`,
  });
  const main = `from retry import call\ncall(client.messages.create, model=${RETIRED}, max_tokens=9, messages=${HI})`;
  findsInPython("is followed under a retry", main, `error retired-model ${RETIRED}`, helper("tenacity.retry(stop=3)"));
});

finds(
  "each tool that one literal makes is checked",
  'export const tools = ["a", "b.c"].map((name) => ({ name, input_schema: { type: "object" } }))',
  'invalid-tool-name "b.c"',
);

sends(
  "a body goes through the project's own HTTP client",
  `import { post } from "./net";
  post("https://api.anthropic.com/v1/messages", { body: JSON.stringify({ model: "m" }) })`,
  "{model: 'm'}",
  { files: { "net.ts": "export const post = (url, init) => fetch(url, { ...init, signal })" } },
);

gives(
  "a typed tool choice",
  'from anthropic.types import ToolChoiceAny\nx = ToolChoiceAny(type="any")',
  "{type: 'any'}",
);

gives(
  "trimming",
  'x = ["?a?".rstrip("?"), "?a?".lstrip("?"), " a ".strip(), "a".strip(q)]',
  "['?a', 'a?', 'a', ?string]",
);

describe("imports", () => {
  const app = (specifier) => `import Anthropic from "@anthropic-ai/sdk"; import { MODEL } from "${specifier}";
    new Anthropic().messages.create({ model: MODEL, max_tokens: 9, messages: ${HI} })`;
  const NPM = { "package.json": { workspaces: ["packages/*"] } };
  const PNPM = { "pnpm-workspace.yaml": "packages:\n  - 'packages/**'\n" };
  it.each([
    ["main", NPM, { main: "index.ts" }, "index.ts", "@acme/llm"],
    [
      "a built entry",
      PNPM,
      { exports: { ".": { types: "./dist/a.d.ts", import: "./dist/a.js" } } },
      "src/a.ts",
      "@acme/llm",
    ],
    ["a pattern in exports", NPM, { exports: { "./*": "./code/*.ts" } }, "code/ids.ts", "@acme/llm/ids"],
  ])("reach a workspace package through %s", (_, top, manifest, entry, specifier) => {
    const { check } = project({
      ...top,
      "packages/app/a.ts": app(specifier),
      "packages/llm/package.json": { name: "@acme/llm", ...manifest },
      [`packages/llm/${entry}`]: `export const MODEL = ${RETIRED}`,
    });
    expect(check(["."]).problems).toEqual([
      "packages/app/a.ts error retired-model",
      `packages/llm/${entry} warning retired-model`,
    ]);
  });

  it("start from a project's top folder although it is a package", () => {
    const { check } = project({
      "__init__.py": "",
      "settings.py": `MODEL = ${RETIRED}`,
      "bot/__init__.py": "",
      "bot/chat.py": `import anthropic\nfrom settings import MODEL
anthropic.Anthropic().messages.create(model=MODEL, max_tokens=9, messages=${HI})`,
    });
    expect(check(["."]).problems).toEqual(["bot/chat.py error retired-model", "settings.py warning retired-model"]);
  });
});

it("takes no sign from the name of the folder that a project lies in", () => {
  const mayHold = signFilter("typescript");
  const text = 'export const read = { name: "read", args: z.object({}) };';
  expect(mayHold(text, "file:///work/app/tools/files/read.ts")).toBe(true);
  expect(mayHold(text, "file:///work/claude-tools/src/forms/read.ts")).toBe(false);
});
