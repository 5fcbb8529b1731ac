import { memoised, perObject } from "../common/lazy";
import { escaped } from "../common/text";
import { moduleOf } from "../evaluator/slice/places";
import type { ImportNode, Program } from "../evaluator/syntax";
import { programOf } from "../readers";
import { NotebookFile } from "../readers/notebook/file";
import type { TextFile } from "../readers/reader";
import type { Files } from "../values/reading";

export interface Importer {
  program: Program;
  /** Its imports of the file, those in its `exports` included. One without a name stands for the whole module. */
  imports: ImportNode[];
  /** It passes on all of the file's exports. */
  reexports: boolean;
}

export interface Found<Each> {
  found: Each[];
  /** There may be others: the project is too large to search, a file cannot be read, or an import cannot be resolved. */
  incomplete: boolean;
}

/** Captures the file or the folder that a specifier in JavaScript ends in. */
const IMPORTED_NAME =
  /\b(?:from|import|require)\s*(?:\(\s*(?:\/\*[^*]*\*\/\s*)?)?["'`](?:[^"'`\n]*?\/)??([^"'`/\n]+?)(?:\/index)?(?:\.[cm]?[jt]sx?|\.json|\/)?["'`]/g;

const answers = new WeakMap<Files, Map<object, Found<Importer>>>();

/** The project as it is now, with this text for one file. What is asked about it is worked out once. */
export function snapshotOf(files: Files, { uri, text }: TextFile): Files {
  const read = memoised((other: string) => (other === uri ? text : files.read(other)));
  const snapshot = { ...files, read };
  answers.set(snapshot, new Map());
  return snapshot;
}

/** The project's files that import this one, open or not. It searches the project, so call it only on demand. */
export function importersOf(program: Pick<Program, "source">, files: Files): Found<Importer> {
  const importers = answers.get(files)?.get(program) ?? findImporters(program, files);
  answers.get(files)?.set(program, importers);
  return importers;
}

function findImporters({ source: { uri } }: Pick<Program, "source">, files: Files): Found<Importer> {
  const names = moduleNames(uri);
  const mentions = files.search ? mentionsOf(uri, names, files.search) : [];
  const result: Found<Importer> = { found: [], incomplete: mentions === undefined };
  for (const other of mentions ?? []) {
    if (other === uri || isPython(other) !== isPython(uri)) continue;
    const program = programAt(other, files);
    if (!program) {
      result.incomplete = true;
      continue;
    }
    const leadsHere = (specifier: string): boolean => {
      const last = lastSegmentOf(specifier, other);
      if (last !== "" && !names.includes(last)) return false;
      const target = program.language.resolve(specifier, other, files);
      // A bare name in JavaScript is a package, while Python's search path may hold any folder.
      if (!target && last !== "" && (isPython(other) || !/^[\w-]+$/.test(specifier))) result.incomplete = true;
      return target?.uri === uri;
    };
    const imports = importsOf(program).flatMap((node): ImportNode[] => {
      if (leadsHere(node.specifier)) return [node];
      const inner = node.name === undefined ? undefined : program.language.submodule?.(node.specifier, node.name);
      return inner !== undefined && names.includes(node.name ?? "") && leadsHere(inner) ? [node] : [];
    });
    const reexports = program.reexports.some(leadsHere);
    if (imports.length > 0 || reexports) result.found.push({ program, imports, reexports });
  }
  return result;
}

/** One of the project's programs. A saved notebook is JSON, and an open one its cells. */
export function programAt(uri: string, files: Files): Program | undefined {
  const text = files.read(uri);
  const cells = text !== undefined && uri.endsWith(".ipynb") ? NotebookFile.parse(text)?.code : undefined;
  return text === undefined ? undefined : programOf({ uri, text: cells ?? text });
}

const importsOf = perObject((program: Program): ImportNode[] => {
  const nodes = [...moduleOf(program).places.map(({ node }) => node), ...program.exports.values()];
  return [...new Set(nodes.filter((node) => node.kind === "import"))];
});

/** What the last part of a specifier for this file may be. */
export function moduleNames(uri: string): string[] {
  const [folder = "", file = ""] = decodeURIComponent(uri).split("/").slice(-2);
  const stem = file.replace(/\.\w+$/, "");
  return stem === "index" || stem === "__init__" ? [stem, folder, ""] : [stem];
}

function lastSegmentOf(specifier: string, fromUri: string): string {
  const path = isPython(fromUri)
    ? specifier.replaceAll(".", "/")
    : specifier.replace(/\.([cm]?[jt]sx?|json)$|\.*\/?$/, "");
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Every text that may import the file. It spares the others a parse. */
function mentionsOf(uri: string, names: string[], search: NonNullable<Files["search"]>): string[] | undefined {
  if (isPython(uri)) {
    const endings = names.map((name) => (name ? `\\b${escaped(name)}\\b` : "\\.\\s"));
    return search(new RegExp(`\\b(from|import)\\b(.{0,200}?|\\s*\\([^)]{0,2000}?)(${endings.join("|")})`));
  }
  const [stem = "", folder] = names;
  if (folder === undefined) return search(IMPORTED_NAME, [stem]);
  const byName = search(IMPORTED_NAME, [stem, folder, "@", "~"]);
  const inside = search(IMPORTED_NAME, [".", ".."])?.filter((other) => other.startsWith(uri.replace(/[^/]*$/, "")));
  return byName && inside && [...new Set([...byName, ...inside])];
}

export function isPython(uri: string): boolean {
  return /\.(pyw?|ipynb)$/i.test(uri);
}
