import { describe, expect, it } from "vitest";
import { candidatesOf, readProgram, sends, show } from "../support/programs";

const BODY = '{ model: "claude-haiku-5-5", max_tokens: 9, messages }';
const callsIn = (text, files = {}) => readProgram(text, files).candidates.flatMap(({ call }) => call ?? []);
const callOf = (code) => candidatesOf(code)[0].call;
const fragmentsOf = (code) =>
  candidatesOf(code).flatMap(({ call, role, value }) => (call ? [] : `${role ?? "shape"} ${show(value)}`));

describe("SDK calls", () => {
  sends(
    "through a client that is made on first need, if at all",
    `let made = null;
    function get() { if (!process.env.KEY) return null; if (!made) made = new Anthropic(); return made; }
    export function ask(messages) { const api = get(); if (api) api.messages.create(${BODY}); }`,
    "9",
    { field: "max_tokens" },
  );
  it.each([
    ["messages.create", "messages", false],
    ["messages.parse", "messages", false],
    ["messages.countTokens", "count_tokens", false],
    ["beta.messages.stream", "messages", true],
    ["beta.messages.toolRunner", "messages", true],
    ["beta.messages.thread", "messages", true],
    ["beta.messages.batches.create", "batch", true],
  ])("%s", (path, endpoint, beta) => {
    expect(callOf(`client.${path}(${BODY})`)).toMatchObject({ endpoint, beta, sdk: "typescript" });
  });

  it.each([
    "this.llm?.messages.create",
    "getClient().messages.create",
    "const { messages: api } = c; api.create",
    "(a ? b : c).messages.create",
  ])("on any receiver: %s", (callee) => expect(callsIn(`${callee}(${BODY})`)).toHaveLength(1));

  it.each([
    'import twilio from "twilio"; twilio().messages.create({ ...rest })',
    'db.messages.create({ role: "assistant", content, model: "claude-sonnet-5" })',
    'sms.messages.create({ to: "1", from: "2", body: "Hi" })',
    'openai.beta.threads.messages.create(id, { role: "user", content: "Hi" })',
    `openai.chat.completions.create(${BODY})`,
    `generateText(${BODY})`,
    'bedrock.send(new ConverseCommand({ modelId: "anthropic.claude-sonnet-5", messages }))',
    'fetch("https://api.nexmo.com/v1/messages", { body: JSON.stringify({ to: "1", text: "Hi" }) })',
    `fetch("https://openrouter.ai/api/v1/chat/completions", { body: JSON.stringify(${BODY}) })`,
    `fetch("/api/messages", { body: JSON.stringify(${BODY}) })`,
  ])("not a look-alike: %s", (code) => expect(candidatesOf(code)).toEqual([]));

  it("an empty request counts only where the SDK is imported", () => {
    expect(candidatesOf("other.messages.create({})")).toHaveLength(1);
    expect(callsIn("other.messages.create({})")).toEqual([]);
  });

  sends(
    "the SDK keeps its own parameters",
    'client.beta.messages.toolRunner({ a: 1, betas: ["x"], max_iterations: 2, thread: false, workspace_id: "w" })',
    "{a: 1}",
  );
  sends("but not betas on a stable call", 'send({ betas: ["x"] })', "{betas: ['x']}");
  sends("stream sets the flag", "client.messages.stream({})", "{stream: true}");
  sends(
    "output_format moves",
    "client.beta.messages.create({ output_format: { a: 1 }, output_config: { b: 2 } })",
    "{output_config: {b: 2, format: {a: 1}}}",
  );
  sends("a batch is its list", "client.messages.batches.create({ requests: [{ params: {} }] })", "[{params: {}}]");
  sends(
    "a thread's turns",
    "const t = client.beta.messages.thread({ a: 1, messages: [1] }); t.send({ role: 'user' }, { b: 2 })",
    ["{a: 1, messages: [1, ...]}", "{a: 1, messages: [{role: 'user'}], b: 2}"],
  );

  it("collects headers from the client, betas and the options", () => {
    const code =
      'new Anthropic({ defaultHeaders: { "X-A": "1", "X-B": "1" } }).beta.messages.create({ betas: ["x", "y"] }, { headers: { "x-b": "2" } })';
    expect(show(callOf(code).headers)).toBe("{x-a: '1', x-b: '2', anthropic-beta: 'x,y'}");
    expect(show(callOf('other.beta.messages.create({ model, betas: ["x"] })').headers)).toBe(
      "{anthropic-beta: 'x', ...}",
    );
    expect(show(callOf('client.beta.messages.create({ betas: ["x"] }, options)').headers)).toBe(
      "{anthropic-beta: ?, ...}",
    );
  });

  it("knows the base URL, the platform and the time limit", () => {
    expect(callOf("send({})")).toMatchObject({ url: { kind: "absent" }, defaultTimeout: true });
    expect(callOf("client.withOptions({ timeout: 1 }).messages.create({})").defaultTimeout).toBeUndefined();
    expect(show(callOf('new Anthropic({ baseURL: "https://x.test" }).messages.create({})').url)).toBe(
      "'https://x.test'",
    );
    expect(show(callOf("other.messages.create({})").url)).toBe("?");
    const files = {
      "c.ts": 'import { AnthropicVertex } from "@anthropic-ai/vertex-sdk"; export const c = new AnthropicVertex()',
    };
    expect(callsIn(`import { c } from "./c"; c.messages.create(${BODY})`, files)[0].platform).toBe("vertex");
    expect(
      callsIn(
        'import B from "@anthropic-ai/bedrock-sdk"; let c; export const go = () => { c ??= new B(); c.messages.create({}) }',
      )[0].platform,
    ).toBe("bedrock");
  });
});

describe("HTTP calls", () => {
  const URL = '"https://api.anthropic.com/v1/messages"';
  const HEADERS = '{ "Anthropic-Version": "2026-10-21" }';
  it.each([
    `fetch(${URL}, { method: "POST", headers: ${HEADERS}, body: JSON.stringify(${BODY}) })`,
    `const body = JSON.stringify(${BODY}); const init = { headers: new Headers(${HEADERS}), body }; globalThis.fetch(${URL}, init)`,
    `import axios from "axios"; axios.post(${URL}, ${BODY}, { headers: ${HEADERS} })`,
    `import axios from "axios"; axios({ url: ${URL}, data: ${BODY}, headers: ${HEADERS} })`,
    `import axios from "axios"; axios.create({ baseURL: "https://api.anthropic.com/v1", headers: ${HEADERS} }).post("/messages", ${BODY})`,
    `import ky from "ky"; ky.post(${URL}, { json: ${BODY}, headers: ${HEADERS} })`,
  ])("%s", (code) => {
    const [{ value, call }] = candidatesOf(code);
    expect([show(value), show(call.url), show(call.headers), call.endpoint, call.sdk]).toEqual([
      "{model: 'claude-haiku-5-5', max_tokens: 9, messages: ?}",
      "'https://api.anthropic.com/v1/messages'",
      "{anthropic-version: '2026-10-21'}",
      "messages",
      undefined,
    ]);
  });

  it("with a URL that is known in part or not at all", () => {
    expect(callOf(`fetch(\`\${base}/v1/messages/count_tokens\`, { body: JSON.stringify(${BODY}) })`).endpoint).toBe(
      "count_tokens",
    );
    expect(callOf(`fetch(url, { headers: ${HEADERS}, body: JSON.stringify(${BODY}) })`).endpoint).toBeUndefined();
    expect(candidatesOf(`fetch(url, { body: JSON.stringify(${BODY}) })`)).toEqual([]);
  });

  it("Bedrock's InvokeModel, for Claude only", () => {
    const invoke = (id, body) =>
      candidatesOf(
        `import { InvokeModelCommand as C } from "@aws-sdk/client-bedrock-runtime"; new C({ modelId: "${id}", body: JSON.stringify(${body}) })`,
      );
    const [{ call }] = invoke("us.anthropic.claude-opus-5", "{ messages }");
    expect([call.platform, call.supplied, show(call.model)]).toEqual([
      "bedrock",
      ["model"],
      "'us.anthropic.claude-opus-5'",
    ]);
    expect(invoke("amazon.nova-pro-v1:0", "{ messages }")).toEqual([]);
  });
});

describe("helpers", () => {
  const HELPERS =
    'import { betaTool, jsonSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/beta/json-schema"; import { betaMemoryTool } from "@anthropic-ai/sdk/helpers/beta/memory";';
  sends(
    "betaTool",
    `${HELPERS} send({ t: betaTool({ name: "a", inputSchema: { a: 1 }, run, strict: true }) })`,
    "{t: {name: 'a', strict: true, type: 'custom', input_schema: {a: 1}}}",
  );
  sends(
    "betaMemoryTool",
    `${HELPERS} send({ t: betaMemoryTool(handlers) })`,
    "{t: {type: 'memory_20250818', name: 'memory'}}",
  );
  sends(
    "output formats",
    `${HELPERS} send({ a: jsonSchemaOutputFormat({ a: 1 }), b: jsonSchemaOutputFormat({ a: 1 }, { transform: false }) })`,
    "{a: {type: 'json_schema', schema: ?object}, b: {type: 'json_schema', schema: {a: 1}}}",
  );
});

describe("fragments", () => {
  it.each([
    ["const t: Anthropic.Tool = { a: 1 }; t.b = 2", "tool {a: 1, b: 2}"],
    ["const t = [{ a: 1 }] satisfies Array<Anthropic.Beta.BetaToolUnion>", "tools [{a: 1}]"],
    [
      'import type { MessageParam as M } from "@anthropic-ai/sdk/resources"; type H = readonly M[]; const h = [{ a: 1 }] as H',
      "messages [{a: 1}]",
    ],
    ["const p: Partial<Anthropic.MessageCreateParams> = { a: 1, betas: [] }", "request {a: 1, ...}"],
    ["export async function f(): Promise<Anthropic.Tool> { return { a: 1 } }", "tool {a: 1}"],
    ["export function f(h: Anthropic.MessageParam[]) { h.push({ a: 1 }) }", "message {a: 1}"],
    [
      'const b: Anthropic.ToolResultBlockParam = { type: "tool_result" }',
      "message {role: 'user', content: [..., {type: 'tool_result'}, ...]}",
    ],
    ['export const t = [{ name: "a", input_schema: {} }]', "shape {name: 'a', input_schema: {}}"],
    ["const messages = []; while (q) { send({ messages }); messages.push({ a: 1 }) } save(messages)", "message {a: 1}"],
    ["let messages = []; while (q) { send({ messages }); messages = [...messages, { a: 1 }] }", "message {a: 1}"],
    ["export function f(messages) { messages.push({ a: 1 }); send({ messages: [...messages] }) }", "message {a: 1}"],
    ["send({ tools: listed.map((t) => ({ name: t.name })) })", "tool {name: ?}"],
    ["const r = client.beta.messages.toolRunner({}); r.pushMessages({ a: 1 })", "message {a: 1}"],
  ])("%s", (code, expected) => expect(fragmentsOf(code)).toEqual([expected]));

  it.each([
    'import type { Tool } from "@modelcontextprotocol/sdk/types.js"; const t: Tool = { a: 1 }',
    "const t: Anthropic.Tool[] = [{ a: 1 }]; send({ tools: t })",
    'const t = [{ name: "a.b", input_schema: {} }]; export const l = t.map((x) => ({ function: { parameters: x.input_schema } }))',
    'model.register([{ name: "a.b", input_schema: {} }])',
    "const t = {} as Anthropic.Tool",
    "const rows = []; while (q) rows.push({ id: 1 }); send({ messages: rows.reduce(merge, []) })",
    "const blocks = []; while (q) blocks.push({ a: 1 }); send({ messages: [...new Map([[1, { blocks }]]).values()] })",
    'const h = []; while (q) { h.push({ role: "log" }); send({ messages: h.filter((m) => m.role !== "log") }) }',
    'const h = []; while (q) { h.push({ role: "bot" }); for (const m of h) m.role = fix(m.role); send({ messages: h }) }',
    'const h = []; while (q) { h.push({ role: "bot" }); normalise(h); send({ messages: h }) }',
  ])("none in %s", (code) => expect(fragmentsOf(code)).toEqual([]));
});
