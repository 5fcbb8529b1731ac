import { escaped } from "../common/text";
import { nameOf, type SyntaxNode } from "../evaluator/children";
import type { ImportNode, Program } from "../evaluator/syntax";
import type { Files } from "../values/reading";
import { referencesOf } from "./bindings";
import { type Found, importersOf, isPython, moduleNames, programAt } from "./importers";
import { mayBeLoadedByName } from "./loaders";
import type { ProgramNode } from "./places";

/** An expression in another file whose value is an export. */
export interface ExportUse extends ProgramNode {
  /** It is the whole module, as the argument of a call, and has the export under this name. */
  under?: string;
}

/** Where other files get hold of an export, also through files that pass it on. */
export function usesOfExport(program: Program, name: string, files: Files): Found<ExportUse> {
  const result: Found<ExportUse> = { found: [], incomplete: false };
  const seen = new Set<string>();
  const collect = (owner: Program, exported: string): void => {
    const key = `${exported} ${owner.source.uri}`;
    if (seen.has(key)) return;
    seen.add(key);
    const { found, incomplete } = importersOf(owner, files);
    result.incomplete ||= incomplete;
    for (const { program, imports, reexports } of found) {
      if (reexports) collect(program, exported);
      for (const node of imports) {
        const isModule =
          node.name === undefined ||
          (!owner.exports.has(node.name) && moduleNames(owner.source.uri).includes(node.name));
        if (!isModule && node.name !== exported) continue;
        const passedOn = [...program.exports].filter(([, each]) => each === node);
        if (!isModule) for (const [alias] of passedOn) collect(program, alias);
        const reads = isModule ? readsOfModule(node, program) : [];
        const others = reads.filter(({ parent }) => parent.kind !== "member" || parent.key.kind !== "constant");
        if (others.length > 0 || (isModule && passedOn.length > 0 && passesModulesOn(program, exported, files)))
          result.incomplete = true;
        for (const read of others)
          if (read.parent.kind === "call") result.found.push({ program, node: read.node, under: exported });
        const uses = isModule
          ? reads.map(({ parent }) => parent).filter((member) => nameOf(member) === exported)
          : [node];
        for (const use of uses)
          if (referencesOf(program).parentsOf(use).length > 0) result.found.push({ program, node: use });
      }
    }
  };
  collect(program, name);
  result.incomplete ||= mayBeLoadedByName(program, name, files);
  return result;
}

/** Every Python file exports the modules that it imports, but code takes them only from a package, as `package.module.name`. */
function passesModulesOn({ source: { uri } }: Program, name: string, files: Files): boolean {
  if (!isPython(uri)) return true;
  if (!uri.endsWith("/__init__.py")) return false;
  const readsName = (other: string): boolean => {
    const program = programAt(other, files);
    return !program || referencesOf(program).nodes.some((node) => node.kind === "member" && nameOf(node) === name);
  };
  return files.search?.(new RegExp(`\\.${escaped(name)}\\b`))?.some(readsName) ?? true;
}

/** Scripts that are no modules, as in a web page or a browser extension, share their top-level names. */
export function usesOfGlobal(program: Program, name: string, files: Files): ProgramNode[] {
  const { imports, exports, exportedValue, source } = program;
  if (imports.length > 0 || exports.size > 0 || exportedValue || !/\.jsx?$/.test(source.uri)) return [];
  return (files.search?.(new RegExp(`(?<![\\w$.])${escaped(name)}(?![\\w$])`)) ?? []).flatMap((uri) => {
    const other = uri === source.uri || isPython(uri) ? undefined : programAt(uri, files);
    const binding = other && referencesOf(other).lookUp(name, other.body);
    return other && binding && !binding.scope ? binding.reads.map(({ node }) => ({ program: other, node })) : [];
  });
}

/** The expressions whose value is an imported module. */
function readsOfModule(module: ImportNode, program: Program): { node: SyntaxNode; parent: SyntaxNode }[] {
  const references = referencesOf(program);
  const parents = references.parentsOf(module);
  const [first] = parents;
  if (first?.kind === "assign" && first.target.kind === "name") return references.bindingOf(first.target).reads;
  return parents.map((parent) => ({ node: module, parent }));
}
