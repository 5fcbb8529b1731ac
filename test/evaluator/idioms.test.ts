import { describe } from "vitest";
import { finds } from "../support/programs";

const tool = (name, more = "") =>
  `{ name: ${name}, description: "Does it.", input_schema: { type: "object", properties: {} }, ${more} }`;
const USER = '{ role: "user", content: "Hi" }';
const CALL = '{ role: "assistant", content: [{ type: "tool_use", id: "toolu_1", name: "look", input: {} }] }';
const RESULT = '{ type: "tool_result", tool_use_id: "toolu_1", content: "Fine" }';
const BASE = `max_tokens: 1024, messages: [${USER}]`;
const LOOK = `${BASE}, tools: [${tool('"look"')}]`;
const FORCED = '{ type: "any" }';
const [REFUSES, ACCEPTS] = ['"claude-opus-5-6"', '"claude-haiku-5-5"'];
const FORCING = 'forced-tool-choice-unsupported "any"';
const history = (code) =>
  `${code}; send({ model: ${ACCEPTS}, max_tokens: 1024, tools: [${tool('"look"')}], messages })`;
const withTools = (code, more = "") => `${code}; send({ model: ${ACCEPTS}, ${BASE}, tools, ${more} })`;
const ZOD =
  'import { z } from "zod"; import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod"; import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";';

describe("mistakes in programs", () => {
  finds(
    "a default model",
    `send({ model: process.env.MODEL ?? ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} })`,
    FORCING,
  );
  finds(
    "a default in a settings object",
    `import { config } from "./c"; send({ model: config.llm.model, ${LOOK}, tool_choice: ${FORCED} })`,
    FORCING,
    {
      files: {
        "c.ts": `const { MODEL = ${REFUSES} } = process.env; export const config = Object.freeze({ llm: { model: MODEL } })`,
      },
    },
  );
  finds(
    "a choice that is assigned later",
    `const p = { model: ${REFUSES}, ${LOOK} }; p["tool_choice"] = ${FORCED}; send(p)`,
    FORCING,
  );
  finds(
    "a choice that a branch sets",
    `export function f(must) { send({ model: ${REFUSES}, ${LOOK}, ...(must && { tool_choice: ${FORCED} }) }) }`,
    FORCING,
  );
  finds(
    "a model that a branch sets",
    `export function f(hard) { send({ model: hard ? ${REFUSES} : ${ACCEPTS}, ${LOOK}, tool_choice: ${FORCED} }) }`,
    FORCING,
  );
  finds(
    "both set in one branch",
    `const p = { model: ${ACCEPTS}, ${LOOK} }; if (q) { p.model = ${REFUSES}; p.tool_choice = ${FORCED} } send(p)`,
    FORCING,
  );
  finds(
    "one of several models",
    `for (const model of [${ACCEPTS}, ${REFUSES}]) send({ model, ${LOOK}, tool_choice: ${FORCED} })`,
    FORCING,
  );
  finds(
    "a wrapper's argument",
    `const ask = (model, extra) => send({ model, ${LOOK}, ...extra }); ask(${ACCEPTS}, { tool_choice: ${FORCED} }); ask(${REFUSES}); ask(${REFUSES}, { tool_choice: ${FORCED} })`,
    FORCING,
  );
  finds(
    "inside a retry callback",
    `export async function f() { const p = { model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} }; return retry(() => send(p)) }`,
    FORCING,
  );
  finds(
    "inside a route",
    `app.post("/x", async (req, res) => { try { res.json(await send({ model: MODEL, ${LOOK}, tool_choice: ${FORCED} })) } catch { res.end() } }); const MODEL = ${REFUSES}`,
    FORCING,
  );
  finds(
    "a batch that is mapped",
    `client.messages.batches.create({ requests: rows.map((row) => ({ custom_id: row.id, params: { model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} } })) })`,
    FORCING,
  );
  finds(
    "a batch that a loop fills",
    `const requests = []; for (const row of rows) requests.push({ custom_id: row.id, params: { model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} } }); client.messages.batches.create({ requests })`,
    FORCING,
  );
  finds(
    "Bedrock's InvokeModel",
    `bedrock.send(new InvokeModelCommand({ modelId: "global.anthropic.claude-opus-5-6", body: JSON.stringify({ anthropic_version: "bedrock-2023-05-31", ${LOOK}, tool_choice: ${FORCED} }) }))`,
    FORCING,
  );
  finds(
    "a helper that posts",
    `async function post(body) { return fetch("https://api.anthropic.com/v1/messages", { method: "POST", headers, body: JSON.stringify(body) }) } post({ model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} })`,
    FORCING,
  );
  finds(
    "a wrapper in another file",
    `import { ask } from "./llm"; ask({ model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} })`,
    FORCING,
    {
      files: {
        "llm.ts":
          'import Anthropic from "@anthropic-ai/sdk"; const c = new Anthropic(); export const ask = (p) => c.messages.create(p)',
      },
    },
  );
  finds(
    "tools that go to an agent in another file",
    `import { run } from "./agent"; run([${tool('"a b"')}])`,
    'invalid-tool-name "a b"',
    {
      files: { "agent.ts": "export const run = (tools) => c.messages.create({ model, max_tokens, messages, tools })" },
    },
  );
  finds(
    "class fields",
    `export class A { private tools; constructor() { this.tools = [${tool('"look"')}] } go() { return send({ model: ${ACCEPTS}, ${BASE}, tools: this.tools, tool_choice: { type: "tool", name: "find" } }) } }`,
    'tool-choice-unknown-tool "find"',
  );
  finds(
    "a factory's name",
    withTools(`const make = (name) => (${tool("name")}); const tools = [make("a"), make("b.c")]`),
    'invalid-tool-name "b.c"',
  );
  finds(
    "a registry's key",
    withTools(
      `const registry = { "a b": { run } }; const tools = Object.keys(registry).map((name) => (${tool("name")}))`,
    ),
    'invalid-tool-name "a b"',
  );
  finds(
    "a tool that a branch adds twice",
    withTools(`const tools = [${tool('"a"')}]; if (q) tools.push(${tool("'a'")})`),
    "duplicate-tool-name 'a'",
  );
  finds(
    "MCP tools with their own spelling",
    withTools(
      "const tools = listed.map((t) => ({ name: t.name, description: t.description, inputSchema: t.inputSchema }))",
    ),
    "unknown-field inputSchema",
  );
  finds(
    "a call that is pushed and not answered",
    history(`const messages = [${USER}]; messages.push(${CALL}); messages.push({ role: "user", content: "Shipped" })`),
    'missing-tool-result "toolu_1"',
  );
  finds(
    "text before mapped results",
    `while (q) { const reply = await send({ model, max_tokens: 9, tools, messages }); const results = reply.content.map((b) => ({ type: "tool_result", tool_use_id: b.id, content: "x" })); const intro = { type: "text", text: "Here" }; messages.push({ role: "assistant", content: reply.content }, { role: "user", content: [intro, ...results] }) }`,
    'content-before-tool-result "text"',
  );
  finds(
    "text before results that a loop pushes",
    `export async function f(messages) { for (;;) { const reply = await send({ model, max_tokens: 9, tools, messages }); messages.push({ role: "assistant", content: reply.content }); const content = [{ type: "text", text: "Here" }]; for (const b of reply.content) content.push({ type: "tool_result", tool_use_id: b.id, content: "x" }); messages.push({ role: "user", content }) } }`,
    'content-before-tool-result "text"',
  );
  finds(
    "a role in another method",
    `export class A { h = []; add(text) { this.h.push({ role: "bot", content: text }) } go() { send({ model, max_tokens: 9, messages: this.h }) } }`,
    'unknown-type "bot"',
  );
  finds(
    "an object as a tool's result",
    `const look = ({ q }) => ({ q, degrees: 20 }); export async function f(messages) { const reply = await send({ model, max_tokens: 9, tools, messages }); const content = reply.content.map((b) => ({ type: "tool_result", tool_use_id: b.id, content: look(b.input) })); send({ model, max_tokens: 9, tools, messages: [...messages, { role: "user", content }] }) }`,
    "wrong-type look(b.input)",
  );
  finds(
    "a Zod bound",
    `${ZOD} const n = z.number().min(1).describe("N"); betaZodTool({ name: "a", description: "A.", strict: true, inputSchema: z.object({ n }), run })`,
    "strict-unsupported-keyword .min(1)",
  );
  finds(
    "an imported Zod schema",
    `${ZOD} import { Input } from "./s"; ${withTools('const tools = [betaZodTool({ name: "a", description: "A.", strict: true, inputSchema: Input, run })]')}`,
    "strict-unsupported-keyword Input",
    {
      files: {
        "s.ts":
          'import * as z from "zod"; export const Input = z.object({ a: z.array(z.object({ n: z.number().max(9).optional() })) })',
      },
    },
  );
});

describe("correct programs", () => {
  const quiet = (title, code, files = {}) => finds(title, code, [], { files });
  quiet(
    "one argument picks the model and the choice",
    `export function f(fast = false) { const model = fast ? ${ACCEPTS} : ${REFUSES}; const extra = {}; if (fast) extra.tool_choice = ${FORCED}; send({ model, ${LOOK}, ...extra }) }`,
  );
  quiet(
    "the choice follows the model",
    `const model = process.env.M ?? ${REFUSES}; send({ model, ${LOOK}, tool_choice: model.includes("opus") ? { type: "auto" } : ${FORCED} })`,
  );
  quiet(
    "a table of abilities",
    `const CAN = { [${REFUSES}]: { force: false }, [${ACCEPTS}]: { force: true } }, model = ${REFUSES}; send({ model, ${LOOK}, tool_choice: CAN[model].force ? ${FORCED} : { type: "auto" } })`,
  );
  quiet(
    "a pattern",
    `const model = ${REFUSES}; const p = { model, ${LOOK} }; if (!/opus-5-[56]/.test(model)) p.tool_choice = ${FORCED}; send(p)`,
  );
  quiet(
    "two calls under a test of the model",
    `import { canForce } from "pkg"; const model = ${REFUSES}; if (canForce(model)) send({ model, ${LOOK}, tool_choice: ${FORCED} }); else send({ model, ${LOOK} })`,
  );
  quiet(
    "a test of the model in another file",
    `import { canForce } from "./m"; const p = { model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} }; if (!canForce(p.model)) p.tool_choice = { type: "auto" }; send(p)`,
    { "m.ts": "export const canForce = (id) => id.startsWith('claude-haiku')" },
  );
  quiet(
    "an early return for the other model",
    `export function f(fast) { const model = fast ? ${ACCEPTS} : ${REFUSES}; if (!fast) return send({ model, ${LOOK} }); return send({ model, ${LOOK}, tool_choice: ${FORCED} }) }`,
  );
  quiet(
    "presets",
    `const P = { a: { model: ${ACCEPTS}, tool_choice: ${FORCED} }, b: { model: ${REFUSES} } }; export const f = (k) => send({ ${LOOK}, ...P[k] }); for (const p of Object.values(P)) send({ ${LOOK}, ...p })`,
  );
  quiet(
    "a wrapper's callers",
    `const ask = (model, extra) => send({ model, ${LOOK}, ...extra }); ask(${ACCEPTS}, { tool_choice: ${FORCED} }); ask(${REFUSES})`,
  );
  quiet(
    "a default that every caller overrides",
    `function ask(model = ${REFUSES}) { send({ model, ${LOOK}, tool_choice: ${FORCED} }) } ask(${ACCEPTS})`,
  );
  quiet(
    "the choice is destructured away",
    `const base = { ${LOOK}, tool_choice: ${FORCED} }; const { tool_choice, ...rest } = base; send({ ...rest, model: ${REFUSES} }); send({ ...base, model: ${REFUSES}, tool_choice: undefined })`,
  );
  quiet(
    "a function adapts the request",
    `import { adapt } from "pkg"; const p = { model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED} }; adapt(p); send(p); send(adapt({ model: ${REFUSES}, tool_choice: ${FORCED} }))`,
  );
  quiet(
    "overrides come last",
    `export const f = (o) => send({ model: ${REFUSES}, ${LOOK}, tool_choice: ${FORCED}, ...o })`,
  );
  quiet(
    "a setter",
    `export class A { model = ${REFUSES}; use(m) { this.model = m; return this } go() { send({ model: this.model, ${LOOK}, tool_choice: ${FORCED} }) } }`,
  );
  quiet(
    "a subclass picks the model",
    `abstract class A { protected model = ${REFUSES}; go() { send({ model: this.model, ${LOOK}, tool_choice: ${FORCED} }) } } export class B extends A { protected model = ${ACCEPTS} }`,
  );
  quiet(
    "a parameter shadows the module's names",
    `const model = ${REFUSES}, tools = []; export const f = (model, tools) => send({ model, ${BASE}, tools, tool_choice: { type: "tool", name: "x" } })`,
  );
  quiet(
    "a loop renames the tools",
    withTools(
      `const tools = [${tool('"pods.list"')}]; for (const t of tools) t.name = t.name.replace(/\\W/g, "_")`,
      'tool_choice: { type: "tool", name: "pods_list" }',
    ),
  );
  quiet(
    "a map renames them",
    withTools(
      `const all: Anthropic.Tool[] = [${tool('"pods.list"')}]; const tools = all.map((t) => ({ ...t, name: clean(t.name) }))`,
    ),
  );
  quiet(
    "duplicates are removed",
    withTools(
      `const all = [${tool('"a"')}, ${tool('"a"')}]; const seen = new Set(); const tools = all.filter((t) => !seen.has(t.name) && seen.add(t.name))`,
    ),
  );
  quiet(
    "duplicates are removed by index",
    withTools(
      `const all: Anthropic.Tool[] = [${tool('"a"')}, ${tool('"a"')}]; const tools = all.filter((t, i) => all.findIndex((u) => u.name === t.name) === i)`,
    ),
  );
  quiet(
    "duplicates are removed by a Map",
    withTools(
      `const all: Anthropic.Tool[] = [${tool('"a"')}, ${tool('"a"')}]; const tools = [...new Map(all.map((t) => [t.name, t])).values()]`,
    ),
  );
  quiet("one of two tools with one name", withTools(`const tools = [q ? ${tool('"a"')} : ${tool('"a"')}]`));
  quiet(
    "a helper closes the schemas",
    withTools(
      `function close(s) { if (s.type === "object") { s.additionalProperties = false; Object.values(s.properties ?? {}).forEach(close) } return s } const tools = [{ name: "a", description: "A.", strict: true, input_schema: close({ type: "object", properties: { b: { type: "object", properties: {} } } }) }]`,
    ),
  );
  quiet(
    "bounds in a tool that is not strict",
    `${ZOD} betaZodTool({ name: "a", description: "A.", inputSchema: z.object({ n: z.number().min(1) }), run }); send({ model: ${ACCEPTS}, ${BASE}, output_config: { format: zodOutputFormat(z.object({ n: z.number().min(1) })) } })`,
  );
  quiet(
    "a result that is inserted through an alias",
    history(
      `const messages = [${USER}, ${CALL}, { role: "user", content: [{ type: "text", text: "Be brief." }] }]; const turn = messages.at(-1).content; turn.splice(0, 0, ${RESULT})`,
    ),
  );
  quiet(
    "a call and its result in one branch",
    history(
      `const messages = [${USER}]; if (q) { messages.push(${CALL}); messages.push({ role: "user", content: [${RESULT}] }) }`,
    ),
  );
  quiet(
    "or in two branches",
    history(
      `const messages = [${USER}]; if (q) messages.push(${CALL}); if (q) messages.push({ role: "user", content: [${RESULT}] }); messages.push(${USER})`,
    ),
  );
  quiet(
    "results that are sorted first",
    history(
      `const content = [{ type: "text", text: "Hi" }, ${RESULT}]; content.sort(byKind); const messages = [${USER}, ${CALL}, { role: "user", content }]`,
    ),
  );
  quiet(
    "content that is filled after the push",
    `const messages = []; for (const row of rows) { const content = []; messages.push({ role: "user", content }); content.push({ type: "text", text: row }) } send({ model, max_tokens: 9, messages })`,
  );
  quiet(
    "turns that are grouped",
    `const messages = []; let turn; for (const row of rows) { if (!turn || row.isNew) { turn = { role: row.role, content: [] }; messages.push(turn); continue } turn.content.push({ type: "text", text: row.text }) } send({ model, max_tokens: 9, messages })`,
  );
  quiet(
    "a system message that is split off",
    `const all = [{ role: "system", content: "Be kind." }, ${USER}]; const [first, ...messages] = all; send({ model: ${ACCEPTS}, max_tokens: 9, system: first.content, messages }); send({ model: ${ACCEPTS}, max_tokens: 9, messages: all.filter((m) => m.role !== "system") })`,
  );
  quiet(
    "text or blocks",
    `const toBlocks = (c) => (typeof c === "string" ? [{ type: "text", text: c }] : c); send({ model: ${ACCEPTS}, max_tokens: 9, messages: [{ role: "user", content: toBlocks([{ type: "text", text: "Hi" }]) }] })`,
  );
  quiet(
    "a prompt that is built up",
    `let content = ""; for (const row of rows) content += row; let system = ""; if (q) system = "Hi"; send({ model: ${ACCEPTS}, max_tokens: 9, system, messages: [{ role: "user", content }] })`,
  );
  quiet(
    "a choice that is null unless set",
    `let choice = null; if (q) choice = { type: "auto" }; const p = { model: ${ACCEPTS}, ${LOOK} }; if (choice) p.tool_choice = choice; send(p)`,
  );
  quiet(
    "tools only when there are some",
    `const tools = []; if (q) tools.push(${tool('"a"')}); send({ model: ${ACCEPTS}, ${BASE}, ...(tools.length > 0 ? { tools, tool_choice: ${FORCED} } : {}) })`,
  );
  quiet(
    "React state",
    `export function Chat() { const [messages, setMessages] = useState([]); const go = async (text) => { const next = [...messages, { role: "user", content: text }]; setMessages(next); await send({ model: ${ACCEPTS}, max_tokens: 9, messages: next }) }; return go }`,
  );
  quiet(
    "blocks and roles that go together",
    `const messages = []; for (const m of rows) { const content = []; for (const p of m.parts) { if (p.isCall) content.push({ type: "tool_use", id: p.id, name: p.name, input: p.args }); else content.push({ type: "tool_result", tool_use_id: p.id }) } if (m.isBot) messages.push({ role: "assistant", content }); else messages.push({ role: "user", content }) } send({ model, max_tokens: 9, messages })`,
  );
  quiet(
    "one switch picks the URL and the body",
    `export function f(maker) { const body = { model, messages }; if (maker === "openai") body.max_completion_tokens = 9; else body.max_tokens = 9; const url = maker === "openai" ? "https://api.openai.com/v1/chat/completions" : "https://api.anthropic.com/v1/messages"; fetch(url, { headers, body: JSON.stringify(body) }) }`,
  );
  quiet(
    "a Bedrock body for each maker",
    `const body = nova ? { messages: [{ role: "user", content: [{ text }] }], inferenceConfig: {} } : { anthropic_version: "bedrock-2023-05-31", ${BASE} }; new InvokeModelCommand({ modelId, body: JSON.stringify(body) })`,
  );
  quiet(
    "a stub of the client",
    `const stub = { messages: { create: async () => ({}) } }; stub.messages.create({ model: ${ACCEPTS} })`,
  );
  quiet(
    "stages of a pipeline",
    'export const STAGES = [{ name: "orders.daily totals", description: "Sums.", input_schema: { id: "string" }, output_schema: { day: "date" } }]',
  );
  quiet(
    "an empty history that another module fills",
    `import { messages } from "./h"; send({ model: ${ACCEPTS}, max_tokens: 9, messages })`,
    { "h.ts": "export const messages = []" },
  );
});
