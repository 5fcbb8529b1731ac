import { expect, it } from "vitest";
import { PRELUDE, readProgram, sends } from "../support/programs";

const imports = (title, code, files, expected) => sends(title, code, expected, { files });

imports(
  "named, default and namespace",
  'import d, { a, b as c } from "./x"; import * as n from "./x.js"; send({ a, c, d, e: n.a, f: n.z })',
  { "x.ts": "export const a = 1; const b = 2; export { b }; export default [3]" },
  "{a: 1, c: 2, d: [3], e: 1, f: ?}",
);
imports(
  "index files and re-exports",
  'import { a, b, n, d } from "./x"; send({ a, b, c: n.a, d })',
  {
    "x/index.ts":
      'export * from "pkg"; export * from "./y"; export { default as b } from "./z"; export * as n from "./y"; import { a } from "./y"; export const d = a + 1',
    "x/y.tsx": "export const a = 1",
    "x/z.mjs": "export default 2",
  },
  "{a: 1, b: 2, c: 1, d: 2}",
);
imports(
  "require",
  'const { a } = require("./x.cjs"); const y = require("./y"); import z from "./y"; send({ a, b: y.b, c: z.b })',
  { "x.cjs": "const a = 1; module.exports = { a }", "y.js": "exports.b = 2" },
  "{a: 1, b: 2, c: 2}",
);
imports(
  "JSON",
  'import l from "./x.json"; const { a } = require("./y.json"); send({ l, a })',
  { "x.json": '[{ "a": null }]', "y.json": '{ "a": 1 }' },
  "{l: [{a: null}], a: 1}",
);
imports(
  "aliases and dynamic imports",
  'export async function f() { const { a } = await import("@/x"); send({ a }) }',
  { "src/x.ts": "export const a = 1" },
  "{a: 1}",
);
imports(
  "functions and classes",
  'import { make, Box } from "./x"; send({ a: make(1), b: new Box().b })',
  {
    "x.ts": 'import { k } from "./y"; export function make(n) { return { n, k } } export class Box { b = 2 }',
    "y.ts": "export const k = 3",
  },
  "{a: {n: 1, k: 3}, b: 2}",
);
imports(
  "a function that is seen to change nothing",
  'import { count } from "./x"; const l = [1]; count(l); send({ l })',
  { "x.ts": "export const count = (l) => l.length" },
  "{l: [1]}",
);
imports(
  "cycles",
  'import { a, b } from "./x"; export const m = 5; send({ a, b })',
  {
    "x.ts": 'import { c } from "./y"; export * from "./y"; export const a = [c]',
    "y.ts": 'import { a } from "./x"; import { m } from "./main"; export * from "./x"; export const c = 1, b = a',
    "main.ts": "",
  },
  "{a: [1], b: ?}",
);
imports(
  "an export that its module changes",
  'import { l, m } from "./x"; send({ l, m })',
  { "x.ts": "export const l = [1]; export let m = 1; export const add = (x) => { l.push(x); m = x }" },
  "{l: [1, ...], m: ?}",
);
imports(
  "an export that the importer changes",
  'import { l } from "./x"; if (q) l.push(2); send({ l })',
  { "x.ts": "export const l = [1]" },
  "{l: [1, (2 | -~)]}",
);
imports(
  "packages, missing and unreadable files",
  'import a from "pkg"; import b from "./gone"; import c from "./deep"; send({ a, b, c })',
  { "deep.ts": `export default ${"[".repeat(100_000)}` },
  "{a: ?, b: ?, c: ?}",
);

it("opens only the files that a request depends on, and says which", () => {
  const files = { "a.ts": 'import { log } from "./log"; export const model = "m"; log()', "db.ts": "", "log.ts": "" };
  const text = `${PRELUDE}import { model } from "./a"; import { db } from "./db"; db.open(); client.messages.create({ model })`;
  expect(readProgram(text, files).dependencies).toEqual(["file:///project/a.ts"]);
});

it("sees an edit to an imported file, and keeps that file's source on its values", () => {
  const text = `${PRELUDE}import { model } from "./a"; client.messages.create({ model })`;
  const modelIn = (files) => readProgram(text, files).candidates[0].value.properties[0].value;
  expect(modelIn({ "a.ts": 'export const model = "one"' }).value).toBe("one");
  const edited = modelIn({ "a.ts": 'export const model = "two"' });
  expect([edited.value, edited.source.uri, edited.slot.source.uri]).toEqual([
    "two",
    "file:///project/a.ts",
    "file:///project/main.ts",
  ]);
});
imports(
  "a helper for a parameter that is named like prose",
  'import { text } from "./x"; send({ input_schema: { properties: { content: text() } } })',
  { "x.ts": 'export function text() { return { type: "string" } }' },
  "{input_schema: {properties: {content: {type: 'string'}}}}",
);
