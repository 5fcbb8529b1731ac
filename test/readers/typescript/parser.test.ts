import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import whole from "typescript";
import { expect, it } from "vitest";
import { typescriptParser } from "../../../scripts/build/typescript-parser.mjs";

const FOLDERS = ["server/src/values", "node_modules/@anthropic-ai/sdk/src/lib"];
const JSX =
  'const a = <A b="c" {...d}>it\'s &amp; {e}<></></A>; @dec class F { accessor g; static { using h = /[/]/v } }';

function outline(parser, text, kind) {
  const tree = parser.createSourceFile("", text, { languageVersion: 99, jsDocParsingMode: 1 }, false, kind);
  const parts = tree.parseDiagnostics.map(({ start, messageText }) => `${start} ${messageText}`);
  const visit = (node) => {
    parts.push(
      `${node.kind} ${node.pos} ${node.end} ${node.flags} ${node === tree ? "" : (node.escapedText ?? node.text)}`,
    );
    parser.forEachChild(node, visit);
  };
  visit(tree);
  return parts.join("\n");
}

it("the parser that ships gives the same trees and errors as the whole package", () => {
  const module = { exports: {} };
  const shipped = typescriptParser();
  new Function("module", shipped)(module);
  expect(shipped.length).toBeLessThan(1_200_000);
  const files = FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const texts = files.filter((file) => file.endsWith(".ts")).map((file) => readFileSync(file, "utf8").slice(0, 8000));
  expect(texts.length).toBeGreaterThan(50);
  for (const [index, text] of [JSX, ...texts].entries()) {
    const middle = text.length >> 1;
    const stray = ["`", '"', "{", ")", "<", "/*", "@", "\\", "#"][index % 9];
    const kind = index % 2 === 0 ? whole.ScriptKind.TSX : whole.ScriptKind.TS;
    for (const variant of [text, text.slice(0, middle) + stray + text.slice(middle), text.replaceAll(",", "")])
      expect(outline(module.exports, variant, kind)).toBe(outline(whole, variant, kind));
  }
});
