import type ts from "typescript";
import { lazy } from "../../common/lazy";
import type { SyntaxProblem } from "../../values/reading";
import { differenceOf } from "../../values/text-edits";
import type { TextFile } from "../reader";

/** All that the build keeps of the package. */
export type Parser = Pick<typeof ts, "createSourceFile" | "updateSourceFile" | "forEachChild" | "SyntaxKind"> & {
  skipTrivia(text: string, position: number): number;
};

export type KindName = keyof typeof ts.SyntaxKind;

export const parser = lazy(() => require("typescript") as Parser);

/** The name of each kind of node, by its number. It is filled in before the first tree is made. */
const KIND_NAMES: KindName[] = [];

const LATEST: ts.ScriptTarget.Latest = 99;
const NO_JSDOC: ts.JSDocParsingMode.ParseNone = 1;
const TS: ts.ScriptKind.TS = 3;
const TSX: ts.ScriptKind.TSX = 4;

export interface Parsed {
  tree: ts.SourceFile;
  syntaxErrors: SyntaxProblem[];
}

let latest: { uri: string; kind: ts.ScriptKind; tree: ts.SourceFile } | undefined;

export function parse(file: TextFile): Parsed {
  return guarded(() => parseText(file.text, kindOf(file)));
}

/** Reuses the nodes of the file's previous text. The next call takes them over in turn, so do not keep the tree. */
export function parseAfterEdit(file: TextFile): Parsed {
  const { uri, text } = file;
  const kind = kindOf(file);
  const old = latest?.uri === uri && latest.kind === kind ? latest.tree : undefined;
  latest = undefined;
  const parsed = (old && updated(old, text)) ?? parse(file);
  latest = { uri, kind, tree: parsed.tree };
  return parsed;
}

function kindOf({ uri, languageId }: TextFile): ts.ScriptKind {
  return (languageId ? languageId === "typescript" : /\.[cm]?ts$/i.test(uri)) ? TS : TSX;
}

function parseText(text: string, kind: ts.ScriptKind): ts.SourceFile {
  if (KIND_NAMES.length === 0) nameKinds();
  return parser().createSourceFile("", text, { languageVersion: LATEST, jsDocParsingMode: NO_JSDOC }, false, kind);
}

/** A number's first name is its own. Later ones mark ranges, as `FirstKeyword` does. */
function nameKinds(): void {
  const kinds = parser().SyntaxKind;
  for (const name in kinds) if (typeof kinds[name] === "number") KIND_NAMES[kinds[name]] ??= name as KindName;
}

/** Undefined when the old tree is too deep to walk, which says nothing about the new text. */
function updated(old: ts.SourceFile, text: string): Parsed | undefined {
  const { start, oldEnd, newEnd } = differenceOf(old.text, text);
  const change = { span: { start, length: oldEnd - start }, newLength: newEnd - start };
  try {
    return guarded(() => parser().updateSourceFile(old, text, change));
  } catch {
    return undefined;
  }
}

function guarded(read: () => ts.SourceFile): Parsed {
  try {
    const tree = read() as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };
    const syntaxErrors = tree.parseDiagnostics.map(({ start, length, messageText }) => ({
      start,
      end: start + length,
      message: typeof messageText === "string" ? messageText : messageText.messageText,
    }));
    return { tree, syntaxErrors };
  } catch (error) {
    // After a stack overflow the parser keeps state that spoils the next file.
    parseText("", TS);
    throw error;
  }
}

/** Looks a node up in a table by the names of kinds. */
export function byKind<Entry>(table: Partial<Record<KindName, Entry>>): (node: ts.Node) => Entry | undefined {
  let numbered: (Entry | undefined)[] | undefined;
  return (node) => {
    numbered ??= KIND_NAMES.map((name) => table[name]);
    return numbered[node.kind];
  };
}

export function is<Kind extends ts.Node = ts.Node>(node: ts.Node | undefined, name: KindName): node is Kind {
  return node !== undefined && KIND_NAMES[node.kind] === name;
}

export function hasModifier(node: ts.Node, name: KindName): boolean {
  return (node as ts.FunctionDeclaration).modifiers?.some((modifier) => is(modifier, name)) ?? false;
}
