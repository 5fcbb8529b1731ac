import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join, resolve } from "node:path";
import { batchLine, body, conversation, json, notebook, pythonAgent, typeScriptAgent } from "./inputs.mjs";
import { interleaved, median, timed } from "./measure.mjs";

const FILES = 9000;
const AGENTS = 45;
const CLI = resolve("dist/cli.js");
const BIOME = createRequire(import.meta.url).resolve(`@biomejs/cli-${process.platform}-${process.arch}/biome`);
const PEAK_MEMORY = resolve("scripts/bench/peak-memory.cjs");

export async function compareRepository(folder) {
  const root = writeRepository(join(folder, "repository"));
  const lint = () => {
    const { stdout, stderr } = spawnSync(BIOME, ["lint", "--only=suspicious/noDebugger", "--colors=off", "."], {
      cwd: root,
      encoding: "utf8",
    });
    assert.match(stdout + stderr, new RegExp(`Checked ${FILES} files`));
  };
  const ours = () => {
    const { stdout } = spawnSync(process.execPath, [CLI, "check"], { cwd: root, encoding: "utf8" });
    assert.match(stdout, new RegExp(`Checked ${AGENTS} requests .* in ${FILES} files: 0 errors`));
  };
  const [own, other] = (await interleaved(7, [() => timed(ours), () => timed(lint)])).map(median);
  return [{ work: "`toolcheck check`, 9,000 files", peer: "`biome lint`, one rule", own, other, unit: "ms", must: 2 }];
}

export async function timeCommands(folder) {
  const batch = (lines) => Array.from({ length: lines }, (_, index) => batchLine(index)).join("");
  const badNames = json(body({ tools: 500 })).replace(/("name": "\w+)_/g, "$1.");
  const commands = [
    ["10 KB JSON", "small.json", json(conversation(1e4)), 1],
    ["250-line TS agent", "agent.ts", typeScriptAgent(250), 1],
    ["250-line Python notebook", "agent.ipynb", notebook(pythonAgent(250)), 1],
    ["`--fix` of 500 tool names", "tools.json", badNames, 1, "--fix", "--unsafe-fixes"],
    ["10,000-line batch file", "short.jsonl", batch(1e4), 1e4],
    ["100,000-line batch file", "long.jsonl", batch(1e5), 1e5],
  ];
  const rows = [];
  for (const [title, name, text, requests, ...flags] of commands) {
    let result;
    const sample = () => {
      writeFileSync(join(folder, name), text);
      return timed(() => (result = check(folder, name, flags, ["--require", PEAK_MEMORY])));
    };
    const [samples] = await interleaved(3, [sample]);
    assert.deepEqual([result.summary.requests, result.summary.errors], [requests, 0], title);
    rows.push({ title, milliseconds: median(samples), megabytes: Number(result.stderr) / 1024 });
  }
  return rows;
}

function check(cwd, path, flags = [], nodeFlags = []) {
  const args = [...nodeFlags, CLI, "check", "--format", "json", ...flags, path];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
  return { summary: JSON.parse(stdout).summary, stderr };
}

/** Real code by other people, from this project's dependencies, with one agent in every 200 files. */
function writeRepository(root) {
  const sources = readdirSync("node_modules", { recursive: true, withFileTypes: true })
    .filter(
      (entry) => entry.isFile() && /\.(ts|js|json)$/.test(entry.name) && !entry.parentPath.includes("@anthropic-ai"),
    )
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => statSync(file).size < 100_000)
    .sort();
  for (let index = 0; index < FILES; index++) {
    const folder = join(root, `package-${Math.floor(index / 300)}`, `part-${Math.floor(index / 12)}`);
    mkdirSync(folder, { recursive: true });
    const source = sources[Math.floor((index * sources.length) / FILES)];
    const ending = source.endsWith(".d.ts") ? ".d.ts" : extname(source);
    if (index % (FILES / AGENTS) === 0) writeFileSync(join(folder, "agent.ts"), typeScriptAgent(250));
    else copyFileSync(source, join(folder, `file-${index}${ending}`));
  }
  return root;
}
