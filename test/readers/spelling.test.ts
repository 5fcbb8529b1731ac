import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, it } from "vitest";
import { jsonReader } from "../../server/src/readers/json/reader";
import { get, propertyOf } from "../../server/src/values/access";
import { insert, keep, move, remove, rename, replace, set } from "../../server/src/values/edit";
import { NO_FILES } from "../../server/src/values/reading";
import { applyTextEdits } from "../../server/src/values/text-edits";

function edited(text, editsFor) {
  const { source, candidates } = jsonReader.read({ uri: "a.jsonc", text }, NO_FILES);
  const edits = source.spellEdits(editsFor(candidates[0].value));
  return edits && applyTextEdits(text, edits);
}

it.each([
  ["adds to a line", '{ "a": 1 }', (root) => [set(root, "b", { c: [1, 2] })], '{ "a": 1, "b": { "c": [1, 2] } }'],
  ["stays minified", '{"a":1}', (root) => [set(root, "b", { c: [1, 2] })], '{"a":1,"b":{"c":[1,2]}}'],
  [
    "keeps tabs and CRLF",
    '{\r\n\t"a": 1\r\n}',
    (root) => [set(root, "b", [1])],
    '{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t1\r\n\t]\r\n}',
  ],
  [
    "keeps a trailing comma",
    '{\n  "a": 1, // one\n}',
    (root) => [set(root, "b", 2)],
    '{\n  "a": 1, // one\n  "b": 2,\n}',
  ],
  [
    "puts the comma ahead of a comment",
    '{\n  "a": 1 // one\n}',
    (root) => [set(root, "b", 2)],
    '{\n  "a": 1, // one\n  "b": 2\n}',
  ],
  [
    "removes a line and the comma before it",
    '{\n  "a": 1,\n  "b": 2\n}',
    (root) => [remove(propertyOf(root, "b"))],
    '{\n  "a": 1\n}',
  ],
  ["removes all", "[\n  1,\n  2\n]", (root) => root.items.map(remove), "[]"],
  ["renames", '{"a": 1}', (root) => [rename(propertyOf(root, "a"), 'b"')], '{"b\\"": 1}'],
  ["wraps kept text", '{"a": 1.50}', (root) => [set(root, "a", [keep(get(root, "a"))])], '{"a": [1.50]}'],
  [
    "moves comments with their item",
    "[\n  1, // one\n  // two\n  2 /* too */\n]",
    (root) => [move(root.items[1], root, root.items[0])],
    "[\n  // two\n  2, /* too */\n  1 // one\n]",
  ],
  [
    "rescues a comment",
    '{\n  "a": [ // why\n    1]\n}',
    (root) => [replace(get(root, "a"), 2)],
    '{\n  // why\n  "a": 2\n}',
  ],
  [
    "refuses overlapping edits",
    "[[1]]",
    (root) => [replace(root.items[0], 2), replace(root.items[0].items[0], 3)],
    undefined,
  ],
  [
    "refuses to count on commas beside a repeated key",
    '{"a": 1, "b": 2, "b": 3}',
    (root) => [remove(propertyOf(root, "b"))],
    undefined,
  ],
])("%s", (_, text, editsFor, expected) => {
  expect(edited(text, editsFor)).toBe(expected);
});

it("gives the right list and keeps all comments, whatever the layout and the mix of edits", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /*c*/ ", " //c\n  ", "\n  //c\n  ");
  const item = fc.record({
    before: gap,
    after: gap,
    fate: fc.constantFrom("stay", "remove", "move"),
    adds: fc.boolean(),
  });
  const property = fc.property(
    fc.array(item, { maxLength: 5 }),
    gap,
    fc.boolean(),
    fc.boolean(),
    (items, end, trailing, appends) => {
      const entries = items.map(({ before, after }, index) => before + index + after);
      const text = `[${entries.join(",")}${trailing && items.length > 0 ? "," : ""}${end}]`;
      const result = edited(text, (root) => [
        ...items.flatMap(({ fate, adds }, index) => [
          ...(adds ? [insert(root, ["new"], root.items[index])] : []),
          ...(fate === "remove" ? [remove(root.items[index])] : fate === "move" ? [move(root.items[index], root)] : []),
        ]),
        ...(appends ? [insert(root, ["last"])] : []),
      ]);
      const errors = [];
      expect(parse(result, errors, { allowTrailingComma: trailing })).toEqual([
        ...items.flatMap(({ fate, adds }, index) => [...(adds ? ["new"] : []), ...(fate === "stay" ? [index] : [])]),
        ...items.flatMap(({ fate }, index) => (fate === "move" ? [index] : [])),
        ...(appends ? ["last"] : []),
      ]);
      expect(errors, result).toEqual([]);
      expect(result.split("c").length, result).toBe(text.split("c").length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
