import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { applyPatch } from "diff";
import { expect, it } from "vitest";
import { request, tool } from "../support/cases";
import { project } from "../support/project";

const pretty = (body) => `${JSON.stringify(body, undefined, 2)}\n`;
const broken = pretty(request({ tools: [tool({ name: "get.weather" })] }));
const mended = broken.replace("get.weather", "get_weather");
const UNSAFE = ["--fix", "--unsafe-fixes"];

it("applies an unsafe fix only on request", () => {
  const { check, read } = project({ "a.json": broken });
  expect(check(["--fix"]).status).toBe(1);
  expect(read("a.json")).toBe(broken);
  expect(check(UNSAFE)).toMatchObject({ status: 0, summary: { fixed: 1 } });
  expect(read("a.json")).toBe(mended);
});

it("writes through a link, keeps the mode and leaves no other file", () => {
  const { check, read, pathTo, root } = project({ "real.json": broken });
  symlinkSync("real.json", pathTo("link.json"));
  chmodSync(pathTo("real.json"), 0o640);
  check([...UNSAFE, "link.json"]);
  expect(read("real.json")).toBe(mended);
  expect(lstatSync(pathTo("link.json")).isSymbolicLink()).toBe(true);
  expect(statSync(pathTo("real.json")).mode & 0o777).toBe(0o640);
  expect(readdirSync(root)).toEqual(["link.json", "real.json"]);
});

it("prints a diff that applies, and writes nothing", () => {
  const { run, read } = project({ "a.json": broken });
  const { stdout, status } = run(["check", "--diff", "--unsafe-fixes"]);
  expect(applyPatch(broken, stdout)).toBe(mended);
  expect([status, read("a.json")]).toEqual([1, broken]);
});

it("prints standard input fixed, and whole even when it holds no request", () => {
  const { run } = project();
  expect(run(["check", ...UNSAFE, "-"], { input: broken }).stdout).toBe(mended);
  expect(run(["check", ...UNSAFE, "-"], { input: "[1]\n" }).stdout).toBe("[1]\n");
});

it("leaves logs and files with syntax errors as they are", () => {
  const files = { "log.jsonl": JSON.stringify(JSON.parse(broken)), "cut.json": broken.slice(0, -3) };
  const { check, read } = project(files);
  expect(check(UNSAFE).problems).toContain("cut.json error syntax-error");
  expect([read("log.jsonl"), read("cut.json")]).toEqual(Object.values(files));
});

it("does not rewrite bytes that are not UTF-8", () => {
  const bytes = Buffer.from(broken.replace("Oslo", "Tromsø"), "latin1");
  const { check, pathTo } = project({ "a.json": bytes });
  expect(check(UNSAFE)).toMatchObject({ status: 2, stderr: expect.stringContaining("not valid UTF-8") });
  expect(readFileSync(pathTo("a.json"))).toEqual(bytes);
});
