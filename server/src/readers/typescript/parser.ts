import type ts from "typescript";
import { lazy } from "../../values/lazy";
import type { SyntaxProblem } from "../../values/reading";
import type { TextFile } from "../reader";

/** All that the build keeps of the package. */
export type Parser = Pick<typeof ts, "createSourceFile" | "forEachChild" | "SyntaxKind"> & {
  skipTrivia(text: string, position: number): number;
};

export type KindName = keyof typeof ts.SyntaxKind;

export const parser = lazy(() => require("typescript") as Parser);

const LATEST: ts.ScriptTarget.Latest = 99;
const NO_JSDOC: ts.JSDocParsingMode.ParseNone = 1;
const TS: ts.ScriptKind.TS = 3;
const TSX: ts.ScriptKind.TSX = 4;

export function parse({ uri, text, languageId }: TextFile): { tree: ts.SourceFile; syntaxErrors: SyntaxProblem[] } {
  const isPlain = languageId ? languageId === "typescript" : /\.[cm]?ts$/i.test(uri);
  const read = (content: string) =>
    parser().createSourceFile(
      "",
      content,
      { languageVersion: LATEST, jsDocParsingMode: NO_JSDOC },
      false,
      isPlain ? TS : TSX,
    );
  try {
    const tree = read(text) as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };
    const syntaxErrors = tree.parseDiagnostics.map(({ start, length, messageText }) => ({
      start,
      end: start + length,
      message: typeof messageText === "string" ? messageText : messageText.messageText,
    }));
    return { tree, syntaxErrors };
  } catch (error) {
    // After a stack overflow the parser keeps state that spoils the next file.
    read("");
    throw error;
  }
}

/** Turns a table by the names of node kinds into one by their numbers, once the parser is there. */
export function byKind<Entry>(table: Partial<Record<KindName, Entry>>): (node: ts.Node) => Entry | undefined {
  const numbered = lazy(() => {
    const entries: (Entry | undefined)[] = new Array(parser().SyntaxKind.Count).fill(undefined);
    for (const [name, entry] of Object.entries(table)) entries[parser().SyntaxKind[name as KindName]] = entry;
    return entries;
  });
  return (node) => numbered()[node.kind];
}

export function is<Kind extends ts.Node = ts.Node>(node: ts.Node | undefined, name: KindName): node is Kind {
  return node?.kind === parser().SyntaxKind[name];
}

export function hasModifier(node: ts.Node, name: KindName): boolean {
  return (node as ts.FunctionDeclaration).modifiers?.some((modifier) => is(modifier, name)) ?? false;
}
