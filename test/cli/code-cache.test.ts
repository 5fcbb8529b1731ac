import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { CLI, project } from "../support/project";

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  return { status, stdout, stderr };
}

it("starts from the code that the build compiled", () => {
  const probe = `
    const { scripts } = require(process.argv[1]);
    console.error([...scripts].map(([file, script]) => [path.basename(file).split(".")[0], script.cachedDataRejected]).join(" "));`;
  const { stderr } = node("-e", probe, CLI, "check", "examples");
  expect(stderr).toContain("commands,false typescript,false");
});

it.each([
  ["is for another release of Node", (file) => rmSync(file)],
  ["is not V8's", (file) => writeFileSync(file, "not code ".repeat(100))],
])("gives the same report when that code %s", (_, spoil) => {
  const copy = project();
  cpSync(path.dirname(CLI), copy.root, { recursive: true });
  const caches = readdirSync(copy.root, { recursive: true }).filter((name) => name.endsWith(".cache"));
  expect(caches.length).toBeGreaterThan(1);
  for (const name of caches) spoil(copy.pathTo(name));
  const report = node(CLI, "check", "examples");
  expect(report.stdout).toContain("invalid-tool-name");
  expect(node(copy.pathTo("cli.js"), "check", "examples")).toEqual(report);
});
