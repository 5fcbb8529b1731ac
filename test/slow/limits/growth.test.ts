import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { checkCapped, each, FLAWED, filesOf, flawIn, refused } from "../../limits/support";
import { assistant, request, tool, toolResult, toolUse, user } from "../../support/cases";
import { CLI, project } from "../../support/project";

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1, index)).join("\n");
const ref = (name) => ({ $ref: `#/$defs/${name}` });

/** The flawed request, with another tool whose schema and example are at stake. */
function withSchema(schema, example, fields = {}) {
  const input_schema = { type: "object", ...schema };
  return { ...FLAWED, tools: [...FLAWED.tools, tool({ input_schema, input_examples: [example], ...fields })] };
}

it.each([
  ["arrays", (name) => `[${name}, ${name}]`],
  ["objects", (name) => `{"a": ${name}, "b": ${name}}`],
  ["spreads", (name, spread) => `[${spread}${name}, ${spread}${name}]`],
  ["strings", (name) => `${name} + ${name}`],
])("ends on %s that double 40 times", (kind, double) => {
  const messages = [user("Hello"), assistant([toolUse({ input: { a: "RAW" } })]), user([toolResult()])];
  const calls = filesOf("", { ...FLAWED, messages }, "a40");
  const seed = kind === "strings" ? '"x"' : '["x"]';
  const constants = (lead, spread) =>
    `${lead}a0 = ${seed}\n${times(40, (next, last) => `${lead}a${next} = ${double(`a${last}`, spread)}`)}\n`;
  const files = { "a.py": constants("", "*") + calls[".py"], "a.ts": constants("const ", "...") + calls[".ts"] };
  // Past the step budget, a call is read alone and its faults are warnings.
  const checkedOrRefused = (name) =>
    expect.toBeOneOf([flawIn(name), flawIn(name).replace("error", "warning"), refused(name)]);
  expect(checkCapped(project(files)).problems).toEqual(["a.py", "a.ts"].map(checkedOrRefused));
});

it("refuses YAML aliases that double 40 times, or nest past the limit", () => {
  const chain = (count, link) =>
    `a0: &a0 {x: x}\n${times(count, (next, last) => `a${next}: &a${next} ${link(`*a${last}`)}`)}\n`;
  const laughs = `${chain(40, (alias) => `[${alias}, ${alias}]`)}messages: *a40\nmodel: claude-opus-5\n`;
  const files = {
    "ant.sh": `ant messages create <<'YAML'\n${laughs}YAML\n`,
    "laughs.yaml": laughs,
    "merges.yaml": chain(40, (alias) => `{<<: [${alias}, ${alias}]}`) + filesOf("", FLAWED)[".yaml"],
    "nest.yaml": chain(300, (alias) => `[${alias}]`) + filesOf("", FLAWED)[".yaml"],
  };
  expect(checkCapped(project(files)).problems).toEqual(each(files, refused));
});

const FAN_OUT = Object.fromEntries([
  ["d0", { type: "string" }],
  ...Array.from({ length: 40 }, (_, index) => [`d${index + 1}`, { allOf: [ref(`d${index}`), ref(`d${index}`)] }]),
]);

it.each([
  ["a cycle of references", { properties: { a: ref("a") }, $defs: { a: ref("b"), b: { allOf: [ref("a")] } } }],
  ["references that double 40 times", { properties: { a: ref("d40") }, $defs: FAN_OUT }],
  ["a catastrophic pattern", { properties: { a: { type: "string", pattern: "^(a+)+$" } } }],
])("checks and fixes around %s", (_, schema) => {
  const example = { a: `${"a".repeat(60)}!` };
  const files = {
    "loose.json": withSchema(schema, example),
    "strict.json": withSchema(schema, example, { strict: true }),
  };
  const folder = project(files);
  const { problems } = checkCapped(folder);
  expect(problems).toEqual(expect.arrayContaining(each(files, flawIn)));
  const left = checkCapped(folder, ["--fix", "--unsafe-fixes", "."]).problems;
  expect([...problems, ...left].filter((problem) => problem.includes("internal-error"))).toEqual([]);
  expect(left).not.toContain(flawIn("strict.json"));
});

it("never fetches a remote reference", async () => {
  const seen = [];
  const server = createServer((incoming, response) => response.end(String(seen.push(incoming.url)))).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const schema = {
    $schema: `${url}/meta`,
    $id: `${url}/own`,
    properties: { a: { $ref: `${url}/a` }, b: { $ref: "b" } },
  };
  const { root } = project({ "remote.json": withSchema(schema, { a: 1, b: 1 }) });
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, "check", root]).catch((failure) => failure);
  expect(stdout).toContain("invalid-tool-name");
  await fetch(`${url}/probe`);
  expect(seen).toEqual(["/probe"]);
});

it("takes __proto__ and its kin for ordinary keys and names", () => {
  const properties =
    '{"constructor": {"type": "string"}, "toString": {"type": "string"}, "__proto__": {"type": "string"}}';
  const named = tool({ name: "__proto__", input_schema: { type: "object", properties: "RAW" }, input_examples: [{}] });
  const call = toolUse({ id: "constructor", name: "__proto__", input: {} });
  const messages = [user("Hello"), assistant([call]), user([toolResult({ tool_use_id: "constructor" })])];
  const files = filesOf("a", { ...FLAWED, tools: [...FLAWED.tools, named], messages }, properties);
  expect(checkCapped(project(files)).problems).toEqual(each(files, flawIn));

  const hidden = JSON.stringify(request()).replace('"max_tokens":4096', '"max_tokens":4096,"__proto__":{"top_k":-1}');
  expect(checkCapped(project({ "a.json": hidden })).problems).toEqual([expect.stringMatching(/ unknown-field$/)]);
});

it("lets the last of two equal keys win", () => {
  const toolNamed = (first, last) => `{"name": "${first}", "input_schema": {"type": "object"}, "name": "${last}"}`;
  const flawed = filesOf("flawed", request({ tools: ["RAW"] }), toolNamed("ab", "a.b"));
  const sound = filesOf("sound", request({ tools: ["RAW"] }), toolNamed("a.b", "ab"));
  expect(checkCapped(project({ ...flawed, ...sound })).problems).toEqual(each(flawed, flawIn));
});

it("ends on a field that holds a table of 60,000 objects", () => {
  const table = `{${times(60_000, (index) => `k${index}: { a: 1 },`)}}`;
  const call = `client.messages.create({ ...${JSON.stringify(FLAWED)}, metadata: this.table[key] })`;
  const code = `import Anthropic from "@anthropic-ai/sdk"; const client = new Anthropic();
    class Agent { constructor() { this.table = ${table}; } ask(key) { ${call}; } } new Agent().ask(given);`;
  const { problems } = checkCapped(project({ "a.ts": code }));
  expect(problems).toEqual([expect.stringMatching(/ invalid-tool-name$/)]);
});
