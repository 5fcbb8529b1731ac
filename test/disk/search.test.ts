import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { uriOf } from "../../server/src/disk/paths";
import { searchUnder } from "../../server/src/disk/search";

it("finds the files in which a pattern gives one of the words, also after a change", () => {
  const root = mkdtempSync(join(tmpdir(), "search-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [a, b] = ["a.py", "b.py"].map((name) => join(root, name));
  writeFileSync(a, "def find(): ...\ndef lend(): ...");
  writeFileSync(b, "def finder(): lend()");
  const { search, changed } = searchUnder(root, () => undefined);
  const defining = (...words) => search(/def (\w+)/g, words);
  expect(defining("lend")).toEqual([uriOf(a)]);
  writeFileSync(b, "def find(): ...");
  changed(uriOf(b));
  expect(defining("find", "other").sort()).toEqual([uriOf(a), uriOf(b)]);
});

it("tells whether no file matches, also after a change, and still finds them all", () => {
  const root = mkdtempSync(join(tmpdir(), "search-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const files = ["a.py", "b.py"].map((name) => join(root, name));
  for (const file of files) writeFileSync(file, "import tides");
  const { search, lacks, changed } = searchUnder(root, () => undefined);
  expect([lacks(/tides/), lacks(/moons/)]).toEqual([false, true]);
  expect(search(/tides/)).toEqual(files.map(uriOf));
  for (const file of files) {
    expect(lacks(/tides/)).toBe(false);
    writeFileSync(file, "import moons");
    changed(uriOf(file));
  }
  expect([lacks(/tides/), lacks(/moons/)]).toEqual([true, false]);
});
