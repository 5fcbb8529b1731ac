import { URI, Utils } from "vscode-uri";
import type { Files } from "../../values/reading";
import type { TextFile } from "../reader";

const ADDED = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".json"];
const READABLE = /\.([cm]?[jt]s|[jt]sx|json)$/i;

/** The file that a relative or aliased specifier names. Packages are never opened. */
export function resolveImport(specifier: string, fromUri: string, files: Files): TextFile | undefined {
  const bases = /^\.\.?(\/|$)/.test(specifier)
    ? [Utils.resolvePath(Utils.dirname(URI.parse(fromUri)), specifier).toString()]
    : files.aliases(specifier, fromUri);
  for (const uri of bases.flatMap(spellingsOf)) {
    const text = files.read(uri);
    if (text !== undefined) return { uri, text };
  }
  return undefined;
}

function spellingsOf(base: string): string[] {
  if (!READABLE.test(base)) return ["", "/index"].flatMap((name) => ADDED.map((ending) => base + name + ending));
  // TypeScript's imports name the compiled file.
  const sources = /\.js$/.test(base) ? ["ts", "tsx"] : /\.([cm]js|jsx)$/.test(base) ? ["ts$1"] : [];
  return [...sources.map((ending) => base.replace(/js(x?)$/, ending)), base];
}
