import { describe } from "vitest";
import { finds } from "../../support/programs";

const ask = (fields = "") => `send({ model: "claude-sonnet-4-6", max_tokens: 99, tools, messages, ${fields} })`;
const ECHO = 'messages.push({ role: "assistant", content: reply.content });';
const result = (call) => `{ type: "tool_result", tool_use_id: ${call}.id, content: await run(${call}.input) }`;
const answer = (call) => `messages.push({ role: "user", content: [${result(call)}] });`;
const IS_CALL = '(b) => b.type === "tool_use"';
const FIND = `reply.content.find(${IS_CALL})`;
const loop = (body, fields = "") =>
  `export async function go(messages) { while (true) { const reply = await ${ask(fields)}; ${body} } }`;

describe("single-call-answered", () => {
  const flagged = (pick) => `single-call-answered ${pick}`;
  for (const pick of [
    FIND,
    "reply.content.at(-1)",
    "reply.content[1]",
    `reply.content.filter(${IS_CALL}).pop()`,
    `reply.content.filter(${IS_CALL})[0]`,
    "reply.content[reply.content.length - 1]",
  ])
    finds(pick, loop(`const call = ${pick}; if (!call) break; ${ECHO} ${answer("call")}`), flagged(pick));
  finds(
    "destructuring",
    loop(`const [call] = reply.content.filter(${IS_CALL}); ${ECHO} ${answer("call")}`),
    flagged("call"),
  );
  for (const test of ["calls.length < 1", "!(calls.length >= 1)"])
    finds(
      test,
      loop(`const calls = reply.content.filter(${IS_CALL}); if (${test}) break; ${ECHO} ${answer("calls[0]")}`),
      flagged("calls[0]"),
    );
  finds(
    "a loop that keeps one call",
    loop(`let call; for (const b of reply.content) if (b.type === "tool_use") call = b; ${ECHO} ${answer("call")}`),
    flagged("reply.content"),
  );
  finds(
    "a loop that stops at the first call",
    loop(`${ECHO} for (const b of reply.content) { if (b.type !== "tool_use") continue; ${answer("b")} break; }`),
    flagged("reply.content"),
  );
  finds(
    "a request before the loop and one in it",
    `const messages = [{ role: "user", content: q }]; let reply = await ${ask()}; while (reply.stop_reason === "tool_use") { const call = ${FIND}; ${ECHO} ${answer("call")} reply = await ${ask()}; }`,
    flagged(FIND),
  );
  finds(
    "a second request written out",
    `const reply = await ${ask()}; const { content } = reply; const call = content.find(${IS_CALL}); send({ model, max_tokens: 9, tools, messages: [...messages, { role: reply.role, content }, { role: "user", content: [${result("call")}] }] })`,
    flagged(`content.find(${IS_CALL})`),
  );
  finds(
    "through helpers and a class",
    `export class A { h = []; async step() { return client.messages.stream({ model, max_tokens: 9, tools, messages: this.h }).finalMessage() } async go() { const messages = this.h; for (;;) { const reply = await this.step(); const call = ${FIND}; ${ECHO} ${answer("call")} } } }`,
    flagged(FIND),
  );
  finds(
    "a recursive loop",
    `export async function go(messages) { const reply = await ${ask()}; const call = ${FIND}; if (!call) return reply; ${ECHO} ${answer("call")} return go(messages) }`,
    flagged(FIND),
  );
  finds(
    "a type guard and a copy of the content",
    `const isCall = (b): b is Anthropic.ToolUseBlock => b.type === "tool_use"; ${loop(`const call = reply.content.find(isCall); messages.push({ role: "assistant", content: [...reply.content] }); ${answer("call")}`)}`,
    flagged("reply.content.find(isCall)"),
  );
  finds(
    "a helper that builds the result",
    `const resultFor = (id, content) => ({ type: "tool_result", tool_use_id: id, content }); ${loop(`const { id, input } = ${FIND}; ${ECHO} messages.push({ role: "user", content: [resultFor(id, await run(input))] })`)}`,
    flagged(FIND),
  );
  finds(
    "raw fetch",
    `const response = await fetch("https://api.anthropic.com/v1/messages", { headers, body: JSON.stringify({ model, max_tokens: 9, tools, messages }) }); const reply = await response.json(); const call = ${FIND}; ${ECHO} ${answer("call")}`,
    flagged(FIND),
  );

  const one = `const call = ${FIND}; ${ECHO} ${answer("call")}`;
  finds(
    "quiet: parallel calls are disabled",
    loop(one, 'tool_choice: { type: "auto", disable_parallel_tool_use: true }'),
    [],
  );
  finds("quiet: they may be", loop(one, "...options"), []);
  finds(
    "quiet: only that call is echoed",
    loop(`const call = ${FIND}; messages.push({ role: "assistant", content: [call] }); ${answer("call")}`),
    [],
  );
  finds(
    "quiet: the others are filtered out",
    loop(
      `const call = ${FIND}; messages.push({ role: "assistant", content: reply.content.filter((b) => b.type !== "tool_use" || b === call) }); ${answer("call")}`,
    ),
    [],
  );
  finds(
    "quiet: several calls are refused",
    loop(
      `const calls = reply.content.filter(${IS_CALL}); if (calls.length > 1) throw new Error(); ${ECHO} ${answer("calls[0]")}`,
    ),
    [],
  );
  finds(
    "quiet: the rest are answered too",
    loop(
      `const [call, ...rest] = reply.content.filter(${IS_CALL}); ${ECHO} messages.push({ role: "user", content: [${result("call")}, ...rest.map((c) => ({ type: "tool_result", tool_use_id: c.id, content: "Skipped" }))] })`,
    ),
    [],
  );
  finds(
    "quiet: an index loop",
    loop(
      `${ECHO} const calls = reply.content.filter(${IS_CALL}); for (let i = 0; i < calls.length; i++) { ${answer("calls[i]")} }`,
    ),
    [],
  );
  finds(
    "quiet: another file answers the calls",
    `import { answerAll } from "./tools"; ${loop(`const call = ${FIND}; if (!call) break; log(call.id); ${ECHO} messages.push({ role: "user", content: await answerAll(reply.content) })`)}`,
    [],
  );
  finds(
    "quiet: a final tool ends the loop",
    loop(
      `const done = reply.content.find((b) => b.type === "tool_use" && b.name === "done"); if (done) return done.input; ${ECHO} for (const b of reply.content) { if (b.type !== "tool_use") continue; if (b.name === "stop") return; ${answer("b")} }`,
    ),
    [],
  );
  finds(
    "quiet: a helper that returns for each call",
    `async function one(b) { if (b.type !== "tool_use") return []; return [${result("b")}] } ${loop(`${ECHO} const content = []; for (const b of reply.content) content.push(...(await one(b))); messages.push({ role: "user", content })`)}`,
    [],
  );
  finds(
    "quiet: a switch inside the loop",
    loop(`${ECHO} for (const b of reply.content) switch (b.type) { case "tool_use": ${answer("b")} break; }`),
    [],
  );
  finds(
    "quiet: the content is cut after that call",
    loop(`const call = ${FIND}; reply.content.splice(reply.content.indexOf(call) + 1); ${ECHO} ${answer("call")}`),
    [],
  );
  finds(
    "quiet: recursion takes the other calls",
    `async function all([call, ...more]) { return call ? [${result("call")}, ...(await all(more))] : [] } ${loop(`${ECHO} messages.push({ role: "user", content: await all(reply.content.filter(${IS_CALL})) })`)}`,
    [],
  );
  finds(
    "blocks that are copied one by one",
    loop(
      `const call = ${FIND}; messages.push({ role: "assistant", content: reply.content.map((b) => ({ ...b })) }); ${answer("call")}`,
    ),
    flagged(FIND),
  );
  finds(
    "quiet: several collected calls are refused",
    loop(
      `const calls = []; for (const b of reply.content) if (b.type === "tool_use") calls.push(b); if (calls.length > 1) throw new Error(); ${ECHO} ${answer("calls[0]")}`,
    ),
    [],
  );
  finds(
    "quiet: a queue",
    loop(
      `${ECHO} const calls = reply.content.filter(${IS_CALL}); while (calls.length) { const call = calls.shift(); ${answer("call")} }`,
    ),
    [],
  );
  finds(
    "quiet: results are built from collected outputs",
    loop(
      `${ECHO} const done = await Promise.all(reply.content.filter(${IS_CALL}).map(async (c) => ({ id: c.id, out: await run(c.input) }))); messages.push({ role: "user", content: done.map((d) => ({ type: "tool_result", tool_use_id: d.id, content: d.out })) })`,
    ),
    [],
  );
});

describe("assistant-turn-per-call", () => {
  const turn = 'assistant-turn-per-call { role: "assistant", content: reply.content }';
  finds(
    "in a for loop",
    loop(
      `for (const b of reply.content) { if (b.type === "text") log(b.text); else if (b.type === "tool_use") { ${ECHO} ${answer("b")} } }`,
    ),
    turn,
  );
  finds(
    "over the filtered calls",
    loop(`reply.content.filter(${IS_CALL}).forEach(async (b) => { ${ECHO} ${answer("b")} })`),
    turn,
  );
  finds(
    "over calls that a loop has collected",
    loop(
      `const calls = []; for (const b of reply.content) if (b.type === "tool_use") calls.push(b); for (const c of calls) { ${ECHO} ${answer("c")} }`,
    ),
    turn,
  );
  finds(
    "in a switch",
    loop(`for (const b of reply.content) switch (b.type) { case "tool_use": ${ECHO} ${answer("b")} }`),
    turn,
  );
  finds(
    "in an index loop",
    loop(
      `for (let i = 0; i < reply.content.length; i++) { const b = reply.content[i]; if (b.type === "tool_use") { ${ECHO} ${answer("b")} } }`,
    ),
    turn,
  );
  for (const guard of [
    "results.length === 0",
    "!added",
    "i === 0",
    "!messages.some((m) => m.content === reply.content)",
  ])
    finds(
      `quiet: only if ${guard}`,
      loop(
        `const results = []; let added = false; for (const [i, b] of reply.content.entries()) { if (b.type !== "tool_use") continue; if (${guard}) { ${ECHO} added = true } results.push(${result("b")}) } messages.push({ role: "user", content: results })`,
      ),
      [],
    );
  finds(
    "quiet: each call is its own turn",
    loop(
      `for (const b of reply.content) if (b.type === "tool_use") { messages.push({ role: "assistant", content: [b] }); ${answer("b")} }`,
    ),
    [],
  );
  finds(
    "quiet: a log of the calls",
    loop(
      `for (const b of reply.content) if (b.type === "tool_use") log.push({ role: "assistant", content: reply.content })`,
    ),
    [],
  );
  finds(
    "quiet: before the loop",
    loop(`${ECHO} for (const b of reply.content) if (b.type === "tool_use") { ${answer("b")} }`),
    [],
  );
});

describe("unchecked-first-block", () => {
  const flagged = "unchecked-first-block reply.content[0]";
  const once = (fields, use) => `const reply = await send({ max_tokens: 4096, messages, ${fields} }); ${use}`;
  const TEXT = "log(reply.content[0].text)";
  const [OLD, NEW] = ['model: "claude-sonnet-4-6"', 'model: "claude-sonnet-5"'];
  finds("a model that thinks by default", once(NEW, TEXT), flagged);
  finds(
    "thinking that is switched on",
    once(`${OLD}, thinking: { type: "adaptive" }`, "log((reply.content[0] as any)?.text ?? '')"),
    flagged,
  );
  finds("tools", once(`${OLD}, tools`, TEXT), flagged);
  finds(
    "a server tool",
    once(
      `${OLD}, tools: [{ type: "web_search_20250305", name: "web_search" }]`,
      `if (reply.stop_reason === "end_turn") ${TEXT}`,
    ),
    flagged,
  );
  finds("as the call", once(`${OLD}, tools`, "const { input } = reply.content[0]"), flagged);
  finds(
    "destructured",
    once(NEW, "const { content: [first] } = reply; log(first.text)"),
    "unchecked-first-block first",
  );
  finds("in a helper", `const textOf = (reply) => reply.content[0].text; ${once(NEW, "textOf(reply)")}`, flagged);
  finds(
    "only calls are ruled out",
    once(NEW, `if (!reply.content.map((b) => b.type).includes("tool_use")) ${TEXT}`),
    flagged,
  );
  finds("quiet: no tools and no thinking", once(OLD, TEXT), []);
  finds("quiet: thinking is off", once(`${NEW}, thinking: { type: "disabled" }`, TEXT), []);
  finds("quiet: the model is unknown", once("model", TEXT), []);
  finds("quiet: a forced call", once(`${NEW}, tools, tool_choice: { type: "any" }`, "log(reply.content[0].input)"), []);
  finds(
    "quiet: replies with calls are told apart",
    once(`${OLD}, tools`, `if (reply.stop_reason !== "tool_use") ${TEXT}`),
    [],
  );
  for (const check of [
    'reply.content[0].type === "text"',
    '"text" in reply.content[0]',
    "isText(reply.content[0])",
    'reply.content.every((b) => b.type === "text")',
    'typeof reply.content[0].text === "string"',
    'reply.content.map((b) => b.type).join() === "text"',
    '!reply.content.map((b) => b.type).includes("thinking")',
  ])
    finds(`quiet: ${check}`, once(NEW, `if (${check}) ${TEXT}`), []);
  finds(
    "quiet: only a wrapper's other caller thinks",
    `const ask = (model) => send({ model, max_tokens: 9, messages }); log(await ask("claude-sonnet-5")); log((await ask("claude-sonnet-4-6")).content[0].text)`,
    [],
  );
  finds("quiet: the content is replaced", once(NEW, `reply.content = reply.content.filter(isText); ${TEXT}`), []);
  finds(
    "on Bedrock",
    `const body = new TextEncoder().encode(JSON.stringify({ anthropic_version: "bedrock-2023-05-31", max_tokens: 9, messages })); const answer = await aws.send(new InvokeModelCommand({ modelId: "us.anthropic.claude-sonnet-5", body })); const reply = JSON.parse(new TextDecoder().decode(answer.body)); ${TEXT}`,
    flagged,
  );
  finds("quiet: filtered first", once(NEW, 'log(reply.content.filter((b) => b.type === "text")[0].text)'), []);
  finds("quiet: another object's content", once(NEW, "log((await mcp.callTool()).content[0].text)"), []);
});

describe("tool-output-in-system", () => {
  const agent = (before, system, use) =>
    `export async function go() { ${before}; for (let i = 0; i < 5; i++) { const reply = await ${ask(system)}; for (const b of reply.content) if (b.type === "tool_use") { const out = await run(b.name, b.input); ${use} } } }`;
  const flagged = "tool-output-in-system system";
  finds("appended", agent('let system = "Hi"', "system", "system += `\\n${out}`"), flagged);
  finds(
    "collected and joined",
    agent("const notes = []", 'system: `Notes: ${notes.join("\\n")}`', "notes.push(JSON.stringify(out.rows))"),
    flagged,
  );
  finds(
    "as a block",
    agent('const system = [{ type: "text", text: "Hi" }]', "system", 'system.push({ type: "text", text: out })'),
    flagged,
  );
  finds(
    "in the next request",
    `const reply = await ${ask()}; const page = await browse(${FIND}.input.url); send({ model, max_tokens: 9, messages, system: "Use this: " + page.slice(0, 99) })`,
    flagged,
  );
  finds(
    "from a handler that gets the whole call",
    agent('let system = ""', "system", "system += await execute(b)"),
    flagged,
  );
  finds(
    "from a table of handlers",
    agent(
      'let system = ""; const handlers = { a: (input) => `Sunny in ${input.city}`, b: () => ({ rain: 0 }) }',
      "system",
      "const { input } = b; system += JSON.stringify(handlers[b.name](input))",
    ),
    flagged,
  );
  finds(
    "kept in a field",
    `export class A { notes = "Hi"; async go() { const reply = await ${ask("system: this.notes")}; for (const b of reply.content.filter(${IS_CALL})) this.note(await this.run(b)) } note(text) { this.notes += text } async run({ input }) { return (await fetch(input.url)).text() } }`,
    flagged,
  );
  finds(
    "quiet: the reply's own text",
    loop("for (const b of reply.content) notes = textOf(b)", "system: notes").replace(
      "{ while",
      '{ let notes = ""; while',
    ),
    [],
  );
  finds(
    "quiet: what a check of the input found",
    `function review(input) { const missing = []; if (!/a/.test(input.a)) missing.push("a"); return { missing } } ${agent('let system = ""', "system", "system = review(b.input).missing.join() + validateInput(b.input)")}`,
    [],
  );
  const delegate = (system, use) =>
    loop(
      `for (const b of reply.content) if (b.type === "tool_use") { const sub = await send({ model, max_tokens: 9, messages: task, system: ${system} }); ${use} }`,
    );
  const returned = (content) =>
    `messages.push({ role: "assistant", content: [b] }, { role: "user", content: [{ type: "tool_result", tool_use_id: b.id, content: ${content} }] })`;
  finds("quiet: a prompt that is picked by the input", delegate("promptFor(b.input.role)", "log(sub)"), []);
  for (const content of ["sub.content", "sub.content.map((c) => c.text).join()"])
    finds(
      `quiet: a sub-agent that answers the call with ${content}`,
      delegate("roleOf(b.input)", returned(content)),
      [],
    );
  finds("a request that does not answer the call", delegate("run(b.input)", returned("b.name")), flagged);
  finds("quiet: only its size", agent("let n = 0", "system: `Read: ${n}`", "n += out.length"), []);
  finds("quiet: only the tool's name", agent('let system = "Hi"', "system", "system += b.name"), []);
  finds(
    "quiet: a sub-agent's prompt from the input",
    `async function sub(input) { return send({ model, max_tokens: 9, messages, system: promptFor(input.role) }) } ${loop(`for (const b of reply.content) if (b.type === "tool_use") await sub(b.input)`)}`,
    [],
  );
});

describe("hints", () => {
  const hints = ["unguarded-tool-handler", "tool-output-as-text", "tool-choice-breaks-cache"];
  const each = (body) => loop(`${ECHO} for (const b of reply.content) if (b.type === "tool_use") { ${body} }`);
  finds("a handler outside any try", each(answer("b")), "unguarded-tool-handler run(b.input)", { hints });
  finds("quiet: in a try", each(`try { ${answer("b")} } catch {}`), [], { hints });
  finds(
    "quiet: the handler catches",
    `async function run(input) { try { return await work(input) } catch (e) { return e.message } } ${each(answer("b"))}`,
    [],
    { hints },
  );
  finds(
    "quiet: the handler cannot throw",
    `const run = (input) => \`Sunny in \${input.city}\`; ${each(answer("b"))}`,
    [],
    { hints },
  );
  finds(
    "quiet: a rejected promise is caught",
    each(answer("b").replace("run(b.input)", "run(b.input).catch(String)")),
    [],
    { hints },
  );
  finds(
    "output as text",
    loop(`const call = ${FIND}; messages.push({ role: "user", content: \`Got \${await run(call.input)}\` })`),
    "tool-output-as-text `Got ${await run(call.input)}`",
    { hints },
  );
  const varied = (cache) =>
    `export async function go() { for (let i = 0; i < 5; i++) await ${ask(`${cache} tool_choice: { type: i === 0 ? "any" : "auto" }`)} }`;
  finds(
    "tool_choice by round",
    varied('cache_control: { type: "ephemeral" },'),
    "tool-choice-breaks-cache tool_choice",
    { hints },
  );
  finds("quiet: nothing is cached", varied(""), [], { hints });
  finds(
    "quiet: one choice for all rounds",
    loop("", 'cache_control: { type: "ephemeral" }, tool_choice: FAST ? { type: "any" } : { type: "auto" }'),
    [],
    { hints },
  );
});

describe("orphan-tool-result", () => {
  const RESULTS = '{ role: "user", content: results }';
  const answerAll = (before, id = "b.id") =>
    loop(`${before} const results = [];
      for (const b of reply.content)
        if (b.type === "tool_use") results.push({ type: "tool_result", tool_use_id: ${id}, content: await run(b.input) });
      messages.push(${RESULTS});`);
  finds("a loop that never adds the reply", answerAll(""), `orphan-tool-result ${RESULTS}`);
  finds(
    "a loop that adds the reply after its results",
    answerAll("").replace(`messages.push(${RESULTS});`, (results) => `${results} ${ECHO}`),
    `orphan-tool-result ${RESULTS}`,
  );
  finds(
    "quiet: results that are written first and added last",
    answerAll("").replace(`messages.push(${RESULTS});`, `const answer = ${RESULTS}; ${ECHO} messages.push(answer);`),
    [],
  );
  for (const id of ["reply.id", "b.name"]) finds(id, answerAll(ECHO, id), `orphan-tool-result tool_use_id: ${id}`);
  for (const kept of [
    ECHO,
    "messages.push(reply.toParam());",
    "messages.push(asTurn(reply));",
    "keep(messages, reply);",
    "keepLastTurn(messages);",
    "for (const b of reply.content) messages.push(asTurn(b));",
    'keep(messages, "assistant", reply.content.map((b) => ({ type: b.type, id: b.id })));',
    "history.add(reply.content);",
    "history.add({ blocks: reply.content });",
    "messages = [...messages, { role: reply.role, content: reply.content }];",
    'messages[messages.length] = { role: "assistant", content: reply.content };',
    'messages.push({ role: "assistant", content: reply.content.map((b) => ({ type: b.type, id: b.id, name: b.name, input: b.input })) });',
  ])
    finds(`quiet: ${kept}`, answerAll(kept), []);
});
