import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, parseAfterEdit, parser } from "../../server/src/readers/typescript/parser";

const START = `${readFileSync("examples/agent.ts", "utf8")}\nconst late = await run(\`a \${1}\`);\nexport {};\n`;

function outline({ tree, syntaxErrors }) {
  const nodes = [];
  const visit = (node) => {
    nodes.push(`${node.kind}@${node.pos}-${node.end}`);
    parser().forEachChild(node, visit);
  };
  visit(tree);
  return { nodes: nodes.join(), isBroken: syntaxErrors.length > 0 };
}

it("gives the tree that a fresh parse gives, over any run of edits", () => {
  const typed = fc.constantFrom("", "x", '"', "`", "{", "}", "(", ",", "\n", "//", "/*", "await ", "=>", "😀");
  const edits = fc.array(fc.tuple(fc.nat(START.length), fc.nat(6), typed, fc.boolean()), { maxLength: 8 });
  const property = fc.property(edits, (steps) => {
    let text = START;
    for (const [at, length, inserted, isUndone] of steps) {
      const file = { uri: "a.ts", text: text.slice(0, at) + inserted + text.slice(at + length) };
      expect(outline(parseAfterEdit(file))).toEqual(outline(parse(file)));
      if (!isUndone) text = file.text;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

it("reads a normal text after one whose tree is too deep to reuse", () => {
  parseAfterEdit({ uri: "a.ts", text: `const sum = 1${" + 1".repeat(50_000)};` });
  const file = { uri: "a.ts", text: "const sum = 2;" };
  expect(outline(parseAfterEdit(file))).toEqual(outline(parse(file)));
});
