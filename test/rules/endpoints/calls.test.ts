import { describe, expect, it } from "vitest";
import { fixAll } from "../../../server/src/check/fix-all";
import { fixesOf } from "../../../server/src/check/fixes";
import { applyTextEdits } from "../../../server/src/values/text-edits";
import { analyseText, problemsOf } from "../../support/analyse";
import { finds } from "../../support/programs";

const MESSAGES = 'messages: [{ role: "user", content: "Hello" }]';
const BASE = `model: "claude-opus-5", max_tokens: 1024, ${MESSAGES}`;
const sdk = (code, options = "") =>
  `import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic(${options});\n${code};\n`;
const post = (headers, fields = "") =>
  `fetch("https://api.anthropic.com/v1/messages", { method: "POST", headers: { ${headers} }, body: JSON.stringify({ ${BASE}${fields} }) });`;
const problems = (text, options) => problemsOf(analyseText("a.ts", text, options));
const fixed = (text) => fixAll(analyseText("a.ts", text), "unsafe").analysis.source.text;

describe("betas", () => {
  const TITLES = 'thinking: { type: "adaptive", display: "titles" }';
  const BETA = '"thinking-display-titles-2026-12-01"';

  it.each([
    sdk(`client.beta.messages.create({ ${BASE}, ${TITLES} })`),
    sdk(`client.beta.messages.create({ ${BASE}, ${TITLES}, betas: ["compact-2026-01-12"] })`),
    sdk(`client.beta.messages.create({ ${BASE}, ${TITLES}, thread: { type: "create" } })`),
    post('"anthropic-version": "2026-10-21", "anthropic-beta": "compact-2026-01-12"', `, ${TITLES}`),
  ])("are added where the call takes them: %#", (text) => {
    expect(problems(text)).toContain('error missing-beta "titles"');
    expect(fixed(text).split(BETA.slice(1, -1))).toHaveLength(2);
    expect(problems(fixed(text))).toEqual([]);
  });

  it("count when the client sends them", () => {
    const options = `{ defaultHeaders: { "Anthropic-Beta": ${BETA} } }`;
    expect(problems(sdk(`client.messages.create({ ${BASE}, ${TITLES} })`, options))).toEqual([]);
  });

  it.each([
    ["a private one", "per-turn-control-2026-07-01", "warning"],
    ["a misspelt one", "context-managment-2025-06-27", "error"],
  ])("may be covered by one that is not known, unless that is a slip: %s", (_, beta, level) => {
    const text = sdk(`client.beta.messages.create({ ${BASE}, ${TITLES}, betas: ["${beta}"] })`);
    expect(problems(text)).toContain(`${level} missing-beta "titles"`);
  });

  it("on the stable client are one mistake", () => {
    const text = sdk(`client.messages.create({ ${BASE}, ${TITLES}, betas: [${BETA}] })`);
    expect(problems(text)).toEqual(["error header-in-body betas"]);
  });

  it.each([
    ["computer_use_2025-11-24", "computer-use-2025-11-24"],
    ["context-management", "context-management-2025-06-27"],
    ["interleaved-thinking-2025-01-24", "interleaved-thinking-2025-05-14"],
  ])("%s is a slip", (written, meant) => {
    const text = sdk(`client.beta.messages.create({ ${BASE}, betas: ["${written}"] })`);
    expect(problems(text)).toEqual([`warning invalid-header "${written}"`]);
    expect(fixed(text)).toContain(`["${meant}"]`);
  });
});

describe("the version header", () => {
  it("is needed in raw calls", () => expect(problems(post(""))).toEqual(["error invalid-header fetch"]));

  it("is not any date", () => {
    expect(fixed(post('"anthropic-version": "2024-02-29"'))).toBe(post('"anthropic-version": "2023-06-01"'));
  });

  it("may be hidden", () => expect(problems(post("...shared()"))).toEqual([]));
});

describe("the installed SDK", () => {
  const text = sdk(`client.messages.create({ ${BASE.replace("opus-5", "haiku-4-5")}, temperature: 0 })`);

  it("decides the API version", () => {
    expect(problems(text, { sdkVersion: "1.25.0" })).toEqual(["error unsupported-sampling temperature"]);
    expect(problems(text, { sdkVersion: "0.70.0" })).toEqual([]);
  });
});

describe("the long-request guard", () => {
  const LONG = BASE.replace("1024", "21334");

  it("applies with the default timeout", () => {
    expect(problems(sdk(`client.messages.create({ ${LONG} })`))).toEqual(["warning streaming-required 21334"]);
  });

  it.each([
    sdk(`client.messages.create({ ${LONG}, stream: true })`),
    sdk(`client.messages.create({ ${LONG} }, { timeout: 3_600_000 })`),
    sdk(`client.messages.create({ ${LONG} })`, "{ timeout: 3_600_000 }"),
    sdk(`client.messages.create({ ${LONG} })`, "options()"),
  ])("does not apply: %#", (text) => expect(problems(text)).toEqual([]));
});

it("leaves parameters that are counted and also sent to a person's choice", () => {
  const text = sdk(`const params = { ${BASE} };\nclient.messages.countTokens(params);\nclient.messages.create(params)`);
  expect(problems(text)).toEqual(["error unsupported-in-token-count max_tokens"]);
  expect(fixed(text)).toBe(text);
});

it("overrides a shared tool_choice instead of editing it", () => {
  const shared = 'const choice = { type: "any" }; register(choice);';
  const fields = `${BASE.replace("opus-5", "opus-5-5")}, tools: tools(), tool_choice: choice`;
  const text = fixed(sdk(`${shared}\nclient.messages.create({ ${fields} })`));
  expect(text).toContain(shared);
  expect(problems(text)).toEqual([]);
});

describe("InvokeModel", () => {
  const VERSION = 'anthropic_version: "bedrock-2023-05-31"';
  const invoke = (id, fields) =>
    `import { InvokeModelCommand } from "@aws-sdk/client-bedrock-runtime";
new InvokeModelCommand({ modelId: "us.anthropic.${id}", body: JSON.stringify({ max_tokens: 9, ${MESSAGES}, ${fields} }) });`;

  it("takes its model from modelId, and switches it there", () => {
    const text = invoke("claude-opus-5-5", `${VERSION}, tools: tools(), tool_choice: { type: "any" }`);
    const analysis = analyseText("a.ts", text);
    const [finding] = analysis.findings();
    expect(finding.rule.id).toBe("forced-tool-choice-unsupported");
    const { edits } = fixesOf(finding, analysis).at(-1).changes[0];
    expect(applyTextEdits(text, edits)).toBe(text.replace("opus-5-5", "opus-5"));
  });

  it("refuses the fields of the Claude API", () => {
    const text = invoke("claude-opus-5", 'anthropic_version: "2023-06-01", stream: true');
    expect(problems(text)).toEqual(['warning invalid-bedrock-body "2023-06-01"', "error invalid-bedrock-body stream"]);
    expect(problems(fixed(text))).toEqual([]);
  });
});

it("names the flag that sends a beta from an ant command", () => {
  const body = "max_tokens: 1024\nthread: { type: create }\nmessages: [{ role: user, content: Hello }]";
  const findings = analyseText("a.sh", `ant messages create --model claude-opus-5 <<YAML\n${body}\nYAML\n`).findings();
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining("Pass it with --beta")]);
});

it("does not take a general converter's other results for the body", () => {
  const text = `const convert = (data, kind) => (isList(kind) ? [first(data)] : data);
fetch(\`\${base}/v1/messages\`, { body: JSON.stringify(convert({ ${BASE.replace("1024", '"many"')} }, kind)) });`;
  expect(problems(text)).toEqual(['error wrong-type "many"']);
});

describe("Node's https.request", () => {
  const body = (limit) => `{ model: "claude-sonnet-5", ${limit}: 9, messages: [{ role: "user", content: "Hi" }] }`;
  const program = (target, limit) => `import https from "node:https";
    function post(body) {
      const data = Buffer.from(JSON.stringify(body), "utf8");
      const request = https.request(${target}, onReply);
      request.on("error", fail);
      request.write(data);
      request.end();
    }
    post(${body(limit)});`;
  const OPTIONS = '{ hostname: "api.anthropic.com", path: "/v1/messages", method: "POST", headers }';
  finds("by host and path", program(OPTIONS, "maxTokens"), "unknown-field maxTokens");
  finds("by URL", program('"https://api.anthropic.com/v1/messages", {}', "maxTokens"), "unknown-field maxTokens");
  finds("quiet: a correct body", program(OPTIONS, "max_tokens"), []);
  finds(
    "quiet: another service",
    `${program('{ hostname: "a.example", path: "/chat" }', "maxTokens")} log("anthropic-version")`,
    [],
  );
});
