import fc from "fast-check";
import { createScanner } from "jsonc-parser";
import { expect, it } from "vitest";
import { skim } from "../../server/src/readers/json/skim";

/** Every text is skimmed, and ten characters make a long token. */
const skimAll = (text) => skim(text, 0, 10);

function tokensOf(text, strings = new Map()) {
  const scanner = createScanner(text, true);
  const tokens = [];
  for (let kind = scanner.scan(); scanner.getTokenOffset() < text.length; kind = scanner.scan()) {
    const [offset, error] = [scanner.getTokenOffset(), scanner.getTokenError()];
    const value = error ? undefined : (strings.get(offset) ?? scanner.getTokenValue());
    tokens.push({ kind, offset, end: scanner.getPosition(), error, value });
  }
  return tokens;
}

it("keeps every token's kind, place, error and value", () => {
  const piece = fc.constantFrom(
    ...['"', '"', "\\", "\\n", '\\"', "\\\\", "\\u00e9", "\\u0", "\\x", "abcdef", "1", ",", "[", "}"],
    ...["/", "//", "/*", "*/", "*", " ", "\t", " \t".repeat(6), "\n", "\r\n", "\\t".repeat(5000)],
  );
  let changed = 0;
  const property = fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
    const text = pieces.join("");
    const skimmed = skimAll(text);
    if (skimmed.text !== text) changed++;
    expect(skimmed.text.length).toBe(text.length);
    expect(tokensOf(skimmed.text, skimmed.strings)).toEqual(tokensOf(text));
  });
  fc.assert(property, { seed: 1, numRuns: 4000 });
  expect(changed).toBeGreaterThan(1000);
});

it("counts the values inside the root, and the comments", () => {
  const text = '{"a": [1, [], {}, "x,]", [[null]],], /* , */ "b": {"c": true} } // ]';
  expect(skimAll(text).size).toBe(12);
});
