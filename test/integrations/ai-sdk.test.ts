import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";
import { reporter } from "../support/frameworks";

const PRELUDE = `import { anthropic, createAnthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { customProvider, generateObject, generateText, jsonSchema, streamText, tool, ToolLoopAgent, wrapLanguageModel } from "ai";
import { z } from "zod";
const find = tool({ description: "Finds a book.", inputSchema: z.object({ title: z.string() }) });
`;
const at = (release) => ({ packages: release ? { "@ai-sdk/anthropic": release, zod: "4.6.7" } : {} });
const reports = reporter("main.ts", PRELUDE, at("4.0.129").packages);
const call = (id, fields) => `generateText({ model: anthropic("claude-${id}"), prompt, ${fields} });`;
const RETIRED = '"claude-3-opus-20240229"';

describe("models", () => {
  reports("a model that no call uses", `export const model = anthropic(${RETIRED});`, `error retired-model ${RETIRED}`);
  reports("a misspelt id", call("sonnet-4.6", ""), 'error unknown-model "claude-sonnet-4.6"');
  reports(
    "a provider's own instance, and its longer method",
    `const own = createAnthropic({ apiKey }); export const model = own.languageModel(${RETIRED});`,
    `error retired-model ${RETIRED}`,
  );
  reports("a default", `anthropic(process.env.MODEL ?? ${RETIRED});`, `warning retired-model ${RETIRED}`);
  reports(
    "another maker's endpoint",
    'createAnthropic({ baseURL: "https://api.moonshot.ai/anthropic" })("kimi-k2");',
    [],
  );
  reports(
    "an alias of a custom provider",
    `const own = customProvider({ languageModels: { chat: anthropic("claude-opus-5"), title: openai("gpt-5") } });
    generateText({ model: own.languageModel("chat"), prompt, tools: { "a.b": find } });
    generateText({ model: own.languageModel("title"), prompt, tools: { "c.d": find } });`,
    'error invalid-tool-name "a.b"',
  );
  reports(
    "an id for a factory in another file",
    `import { makeModel } from "./make"; makeModel(${RETIRED});`,
    `error retired-model ${RETIRED}`,
    {
      files: {
        "make.ts": 'import { anthropic } from "@ai-sdk/anthropic"; export const makeModel = (id) => anthropic(id);',
      },
    },
  );
  reports("a price table", `export const prices = { ${RETIRED}: 15 };`, []);
  reports(
    "one provider among several",
    `const model = useClaude ? anthropic("claude-opus-5") : openai("gpt-5");
    generateText({ model, prompt, tools: { "a.b": find } });`,
    'error invalid-tool-name "a.b"',
  );
  reports(
    "a setting that goes with the other provider",
    `generateText({ model: isClaude ? anthropic("claude-opus-5-5") : openai("gpt-5"), prompt, tools: { find },
      toolChoice: isClaude ? "auto" : "required" });`,
    [],
    at("3.0.50"),
  );
});

describe("tools", () => {
  const dotted = 'tools: { "a.b": find }';
  reports("the record's key", call("opus-5", dotted), 'error invalid-tool-name "a.b"');
  reports(
    "a tool that activeTools leaves out",
    call("opus-5", 'activeTools: ["find"], tools: { find, "a.b": find }'),
    [],
  );
  reports("a step hook", call("opus-5", `prepareStep, ${dotted}`), 'warning invalid-tool-name "a.b"');
  reports("another provider", `generateText({ model: openai("gpt-5"), prompt, ${dotted} });`, []);
  reports("an unknown model", `streamText({ model: pick(), prompt, ${dotted} });`, 'warning invalid-tool-name "a.b"');
  reports(
    "the gateway",
    `streamText({ model: "anthropic/claude-sonnet-5.5", prompt, ${dotted} });`,
    'warning invalid-tool-name "a.b"',
  );
  reports(
    "a tool that no call uses",
    'export const tools = { "a b": tool({ inputSchema: z.object({ "ids[]": z.string() }) }) };',
    ['warning invalid-tool-name "a b"', 'warning invalid-property-key "ids[]"'],
  );
  reports(
    "a JSON Schema",
    call(
      "opus-5",
      'tools: { a: tool({ inputSchema: jsonSchema({ type: "object", properties: { n: { type: "int" } } }) }) }',
    ),
    'error invalid-schema "int"',
  );
  reports(
    "the schema's key before version 5",
    call("opus-5", 'tools: { a: tool({ parameters: z.object({ "$a": z.string() }) }) }'),
    'error invalid-property-key "$a"',
    at("1.2.12"),
  );
  reports(
    "a provider's tool has its own name",
    call("opus-5", 'tools: { "a.b": anthropic.tools.webSearch_20250305({ maxUses: 2 }), web_search: find }'),
    "error duplicate-tool-name web_search",
  );
  reports(
    "forcing an undeclared tool",
    call("opus-5", 'tools: { find }, toolChoice: { type: "tool", toolName: "fnd" }'),
    'error tool-choice-unknown-tool "fnd"',
  );
  const strict = "tools: { a: tool({ strict: true, inputSchema: z.object({ n: z.number().max(3) }) }) }";
  reports("a strict tool's bound", call("sonnet-5-5", strict), "error strict-unsupported-keyword .max(3)");
  reports("which is cleaned for 5.6", call("sonnet-5-6", strict), []);
  reports("and is not strict in an older release", call("sonnet-5-5", strict), [], at("3.0.50"));
});

describe.each([
  ['tools: { find }, toolChoice: "required"', 'forced-tool-choice-unsupported "required"'],
  ["temperature: 0.2", "unsupported-sampling temperature"],
  [
    'providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 2000 } } }',
    'unsupported-thinking-type "enabled"',
  ],
])("%s on Sonnet 5.5", (fields, finding) => {
  const code = call("sonnet-5-5", fields);
  reports("is repaired by the newest release", code, []);
  reports("and by the newest of an older line", code, [], at("2.0.117"));
  reports("is an error in a release that sends it", code, `error ${finding}`, at("3.0.50"));
  reports("is a warning without a release", code, `warning ${finding}`, at(undefined));
});

describe("other settings", () => {
  const object = 'generateObject({ model: anthropic("claude-sonnet-5-5"), prompt, schema: z.object({}) });';
  reports("an object needs no forcing today", object, []);
  reports("but did", object, "error forced-tool-choice-unsupported schema", at("3.0.50"));
  const thinking = (budget) =>
    `providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: ${budget} } } }`;
  reports("a small budget", call("sonnet-4-6", thinking(500)), "error invalid-thinking-budget 500");
  reports("a budget above the limit", call("sonnet-4-6", `maxOutputTokens: 1000, ${thinking(4000)}`), []);
  reports("a choice without tools", call("opus-5", 'toolChoice: "required"'), []);
});

describe("longer ways", () => {
  const DOTTED = 'invalid-tool-name "a.b"';
  const sending = (model) => `generateText({ model: ${model}, prompt, tools: { "a.b": find } });`;
  const BEDROCK = 'import { bedrock } from "@ai-sdk/amazon-bedrock";';
  const REGISTRY =
    'import { createProviderRegistry } from "ai"; const all = createProviderRegistry({ anthropic, openai });';
  reports("Claude on Bedrock", BEDROCK + sending('bedrock("us.anthropic.claude-opus-5")'), `warning ${DOTTED}`);
  reports("another model there", BEDROCK + sending('bedrock("amazon.nova-pro-v1:0")'), []);
  reports("a registry", REGISTRY + sending('all.languageModel("anthropic:claude-opus-5")'), `error ${DOTTED}`);
  reports(
    "a wrapped model",
    `generateText({ model: wrapLanguageModel({ model: anthropic("claude-haiku-4-5"), middleware }), prompt,
      providerOptions: { anthropic: { thinking: { type: "adaptive" } } } });`,
    'warning unsupported-thinking-type "adaptive"',
  );
  reports("a record that no call gets", 'export const all = { "a.b": findTool };', `warning ${DOTTED}`);
  const lone = analyseText("a.ts", 'import { tool } from "ai"; export const all = { "a.b": tool({}) };', {
    files: { "models.ts": 'export const MODEL = "anthropic/claude-opus-5";' },
  });
  it("a tool in a project that names Claude for a gateway", () =>
    expect(problemsOf(lone)).toEqual([`warning ${DOTTED}`]));
  reports("a record that a function makes", 'export const makeTools = () => ({ "a.b": make() });', `warning ${DOTTED}`);
  const options = (type) => `export const options = { anthropic: { thinking: { type: "${type}", budgetTokens: 9 } } };`;
  reports("options that no call gets", options("enabled"), "warning invalid-thinking-budget 9");
  reports("a budget that is not sent", options("disabled"), []);
  const marker = (ttl) =>
    `export const cached = { anthropic: { cacheControl: { type: "ephemeral", ttl: "${ttl}" } } };`;
  reports("a cache marker", marker("2h"), 'warning invalid-value "2h"');
  reports("a good one", marker("1h"), []);
  reports("a record of components", 'export const all = { "a.b": FindTool };', []);
  const list = 'generateObject({ model: anthropic("claude-opus-5"), prompt, schema: z.array(z.string()) });';
  reports(
    "a list for an object, in the first release",
    list,
    "error schema-root-not-object z.array(z.string())",
    at("1.2.12"),
  );
  reports("and in a later one", list, []);
});

it("checks one of the provider's web tools where it is made", () => {
  const code = `import { anthropic } from "@ai-sdk/anthropic";
    export const search = anthropic.tools.webSearch_20250305({ allowedDomains: ["a.org"], blockedDomains: ["b.org"] });`;
  const found = problemsOf(analyseText("search.ts", code)).map((problem) => problem.split(" ", 2).join(" "));
  expect(found).toEqual(["warning invalid-domain-list"]);
});
