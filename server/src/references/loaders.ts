import { perObject } from "../common/lazy";
import { escaped } from "../common/text";
import { nameOf, type SyntaxNode } from "../evaluator/children";
import type { Program } from "../evaluator/syntax";
import type { Files } from "../values/reading";
import { referencesOf } from "./bindings";
import { isPython, moduleNames, programAt } from "./importers";

/** It only spares files a parse. */
const LOADER_TEXT =
  /\b(import_module|__import__|spec_from_file_location|sys\.modules|runpy|import\.meta\.glob)\b|%run\s|\b(import|require)\([\w`]/;
const LOADERS = /^(import_module|__import__|spec_from_file_location|run_path|run_module|require)$/;
const LISTERS = /^(vars|dir|getmembers)$/;

/** Whether code may get at an export without an import that names its file. */
export function mayBeLoadedByName(program: Program, name: string, files: Files): boolean {
  const { uri } = program.source;
  if (loadsItself(program)) return true;
  const modules = moduleNames(uri).filter(Boolean);
  const mention = new RegExp(`${[name, ...modules].map(escaped).join("|")}|\\b(vars|dir|getmembers)\\(|__dict__`);
  return (files.search?.(LOADER_TEXT) ?? []).some((other) => {
    if (other === uri || isPython(other) !== isPython(uri) || !mention.test(files.read(other) ?? "")) return false;
    const loader = programAt(other, files);
    return !loader || mayLoad(loader, name, modules);
  });
}

/** Whether a file loads modules at run time, and names the export or its module, or lists a module's names. */
function mayLoad(program: Program, name: string, modules: string[]): boolean {
  const { nodes } = referencesOf(program);
  const path = new RegExp(`(^|[/.])(${modules.map(escaped).join("|")})([/.:]|$)`);
  const reaches = (node: SyntaxNode): boolean => {
    if (node.kind === "call") return node.args.length > 0 && LISTERS.test(nameOf(node.callee) ?? "");
    const text = node.kind === "constant" ? nameOf(node) : undefined;
    return text !== undefined && (text === name || text === "__dict__" || text.endsWith(`:${name}`) || path.test(text));
  };
  return nodes.some(isRunMagic) || (nodes.some((node) => loadsByName(node, program)) && nodes.some(reaches));
}

/** `sys.modules[__name__]` or `import_module(__name__)` */
const loadsItself = perObject((program: Program): boolean => {
  const references = referencesOf(program);
  return references.lookUp("__name__", program.body).reads.some(({ parent }) => {
    if (parent.kind === "member") return loadsByName(parent.object, program);
    const callee = parent.kind === "call" ? parent.callee : undefined;
    return loadsByName(parent, program) || (callee?.kind === "member" && loadsByName(callee.object, program));
  });
});

function loadsByName(node: SyntaxNode, { source }: Program): boolean {
  if (node.kind === "member") return nameOf(node) === "modules" && nameOf(node.object) === "sys";
  if (node.kind !== "call") return false;
  // The neutral syntax has no node for the keyword `import`.
  const owner = node.callee.kind === "member" && nameOf(node.callee) === "glob" ? node.callee.object : node.callee;
  return owner.kind === "other" ? source.text.startsWith("import", owner.start) : LOADERS.test(nameOf(owner) ?? "");
}

/** A notebook's `%run` is lowered to `exec()`, without the file that it names. */
function isRunMagic(node: SyntaxNode): boolean {
  return node.kind === "call" && nameOf(node.callee) === "exec" && node.args.length === 0;
}
