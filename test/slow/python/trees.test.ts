import { spawnSync } from "node:child_process";
import { parser } from "@lezer/python";
import fc from "fast-check";
import { expect, it } from "vitest";
import { pythonAgent } from "../../../scripts/bench/inputs.mjs";
import { parse } from "../../../server/src/readers/python/parser";
import { sectionsOf } from "../../../server/src/readers/python/sections";
import { Trees } from "../../../server/src/readers/python/trees";

const BLOCKS = `
@decorated
class Shop(Base):
    """Sells.

    Things."""

    def open(self, hour, *rest):
        # Early.
        if hour < 9:
            try:
                wait(9 - hour, unit="h", note=f"{hour!r:>{rest}}")
            except Error as error:
                raise

        elif hour > 17:
            return None
        else:
            with door() as held:
                for each in rest: yield each
        match hour:
            case 12:
                total = 1 + \\
                    2
`;
const START = pythonAgent(250) + BLOCKS.repeat(12);

/** The tokens with the statements around them. A block's end is left out, since blank lines may count to it or not. */
function outline(nodes, depth = 0) {
  return nodes.flatMap(({ name, start, children }) => [`${depth} ${name}@${start}`, ...outline(children, depth + 1)]);
}

function nodesOf(cursor) {
  const nodes = [];
  do {
    const node = { name: cursor.name, start: cursor.from, children: [] };
    if (node.name !== "String" && cursor.firstChild()) {
      node.children = nodesOf(cursor);
      cursor.parent();
    }
    if (node.name !== "Comment") nodes.push(node);
  } while (cursor.nextSibling());
  return nodes;
}

/** The parser lets some wrong indentation pass. */
const compiles = (text) =>
  spawnSync("python3", ["-c", "import ast, sys; ast.parse(sys.stdin.read())"], { input: text }).status === 0;

const inSections = (text, latest) => outline(parse(text, [{ start: 0, end: text.length }], latest).statements);

it("parses again only the section that an edit has changed", () => {
  const latest = {};
  const earlier = new Trees(latest).of("x = 1\n");
  expect(new Trees(latest).of("x = 1\n")).toBe(earlier);
  expect(new Trees({}).of("x = 1\n")).not.toBe(earlier);
  expect(Math.max(...sectionsOf(BLOCKS.repeat(12)).map(({ start, end }) => end - start))).toBeLessThan(BLOCKS.length);
});

it("gives the tree that one parse of the whole text gives, over any run of edits", () => {
  const typed = fc.constantFrom(
    ...["", "", "x", " ", "    ", "\n", "\n\n", "\n    ", "#", '"', '"""', "(", ",", "\\", "😀"],
    ...["x = 1\n", "    pass\n", "if x:\n", "else:\n    pass\n", "@x\n", "class A:\n", "    # note\n"],
    ...["    def f(self): pass\n", 's = """\ndef f(): pass\n"""\n'],
  );
  const edit = fc.tuple(fc.nat(START.length), fc.boolean(), fc.constantFrom(0, 0, 1, 4, "line"), typed);
  const latest = {};
  let sound = 0;
  const property = fc.property(fc.array(fc.noBias(edit), { maxLength: 8 }), (edits) => {
    let text = START;
    for (const [offset, startsLine, removed, inserted] of edits) {
      const start = startsLine ? text.lastIndexOf("\n", offset) + 1 : offset;
      const end = removed === "line" ? text.indexOf("\n", start) + 1 || text.length : start + removed;
      const edited = text.slice(0, start) + inserted + text.slice(end);
      const whole = outline(nodesOf(parser.parse(edited).cursor())[0].children).join();
      const found = inSections(edited, latest).join();
      if (whole.includes("⚠") || (found !== whole && !compiles(edited))) continue;
      expect(found).toBe(whole);
      text = edited;
      sound++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(sound).toBeGreaterThan(150);
});
