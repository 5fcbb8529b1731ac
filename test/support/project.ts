import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const CLI = path.resolve("dist/cli.js");

/** A folder of files that lasts for one test, with the built command line to run in it. Objects are written as JSON. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "toolcheck ")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const pathTo = (name) => path.join(root, name);
  const write = (name, content) => {
    mkdirSync(path.dirname(pathTo(name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(pathTo(name), isText ? content : `${JSON.stringify(content, undefined, 2)}\n`);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (args, { nodeFlags = [], ...options } = {}) =>
    spawnSync(process.execPath, [...nodeFlags, CLI, ...args], {
      cwd: root,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: 50_000,
      ...options,
    });
  const check = (args = [], options = {}) => {
    const { status, stdout, stderr } = run(["check", "--format", "json", ...args], options);
    if (stdout === "") throw new Error(`No report (exit ${status}): ${stderr}`);
    const { diagnostics, summary } = JSON.parse(stdout);
    const problems = diagnostics
      .filter(({ severity }) => severity !== "hint")
      .map(({ file, severity, rule }) => `${file} ${severity} ${rule}`);
    return { status, stderr, diagnostics, summary, problems };
  };
  return { root, pathTo, write, run, check, read: (name) => readFileSync(pathTo(name), "utf8") };
}
