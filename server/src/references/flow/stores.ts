import type { SyntaxNode } from "../../evaluator/children";
import type { ClassNode, Expression, NameNode, Pattern, Program } from "../../evaluator/syntax";
import type { Files } from "../../values/reading";
import { chainOf, referencesOf } from "../bindings";
import { builtinOf } from "../definitions";
import { type ExportUse, usesOfExport, usesOfGlobal } from "../exports";
import { mayHaveKey } from "../expressions";
import { fieldOf, isReceiver } from "../fields";
import { importersOf } from "../importers";
import { readsAfter } from "../live-reads";
import { mayBeLoadedByName } from "../loaders";
import type { ProgramNode } from "../places";
import { endAt, type Move, onTo } from "./moves";
import { ANY, below, changedKeyOf, keyOf, type Path, PRESENCE, RESULT } from "./path";

/** These reach variables without naming them. */
const REFLECTION = ["globals", "locals", "vars"];

/** Follows a value that is assigned, passed or unpacked to a pattern. */
export function store(target: ProgramNode<Pattern>, path: Path, files: Files): Move[] {
  const { program, node } = target;
  const into = (pattern: Pattern | undefined, rest: Path | undefined): Move[] =>
    pattern && rest ? store({ program, node: pattern }, rest, files) : [];
  if (node.kind === "member") return storeIn({ program, node: node.object }, [keyOf(node) ?? ANY, ...path], files);
  if (path[0] === PRESENCE) return endAt(target, []);
  if (node.kind === "name") return storeInVariable({ program, node }, path, files);
  if (node.kind === "default") return into(node.pattern, path);
  const parts =
    node.kind === "items"
      ? node.items.flatMap((item) => into(item, below(path, undefined)))
      : node.fields.flatMap((field) => into(field.pattern, below(path, keyOf(field))));
  return [...parts, ...into(node.rest, path)];
}

/** Follows a part that is put into an existing object or list. Only one that has no other names can be followed. */
export function storeIn(owner: ProgramNode, path: Path, files: Files): Move[] {
  const { program, node } = owner;
  const [key, ...rest] = path;
  if (isReceiver(owner) && typeof key === "string") return storeInField(owner, key, rest, files);
  if (node.kind === "member") return storeIn({ program, node: node.object }, [keyOf(node) ?? ANY, ...path], files);
  const writes = node.kind === "name" ? referencesOf(program).bindingOf(node).writes : [];
  const changed = changedKeyOf(path);
  if (writes.length === 0) return endAt(owner, path);
  return writes.flatMap(({ node: name, parent }) => {
    const value = { program, node: parent.kind === "assign" ? parent.value : parent };
    const rival = changed && mayHaveKey(value, changed, files) ? endAt(value, path, "writes") : [];
    return [...(isFresh(value) ? rival : endAt(owner, path)), ...storeInVariable({ program, node: name }, path, files)];
  });
}

/** `at` is a node of the class that has the field. */
export function storeInField(at: ProgramNode, name: string, path: Path, files: Files): Move[] {
  const { members, incomplete } = fieldOf(name, at.program, files);
  const owner = chainOf(at).find((node) => node.kind === "class");
  // A base class may read the field as well.
  const isOpen = incomplete || !owner || owner.base !== undefined;
  const instances =
    owner && path[0] !== RESULT ? toInstances({ program: at.program, node: owner }, [name, ...path]) : [];
  return [
    ...members.flatMap((member) => onTo(member, path)),
    ...instances,
    ...hiddenReadersOf(at, path, isOpen, members.length),
  ];
}

/** An instance may also be handed on whole, from inside its class or outside. */
function toInstances({ program, node }: ProgramNode<ClassNode>, path: Path): Move[] {
  return [...onTo({ program, node }, [RESULT, ...path]), ...toReceivers(program, [...node.methods.values()], path)];
}

/** The methods among an object's members get the object as `this`. */
export function toReceivers(program: Program, members: SyntaxNode[], path: Path): Move[] {
  // An accessor is wrapped, as its entry has some other value than the function.
  const methods = members.flatMap((member): SyntaxNode[] => (member.kind === "other" ? member.parts : [member]));
  return methods
    .flatMap((method) =>
      method.kind === "function" && method.self ? referencesOf(program).lookUp(method.self, method.body).reads : [],
    )
    .flatMap(({ node }) => onTo({ program, node }, path));
}

function storeInVariable(variable: ProgramNode<NameNode>, path: Path, files: Files): Move[] {
  const { program, node } = variable;
  const references = referencesOf(program);
  const binding = references.bindingOf(node);
  const exports = references.exportsOf(binding).map((name) => usesOfExport(program, name, files));
  const uses: ExportUse[] = [
    ...readsAfter(node, references).map((read) => ({ program, node: read.node })),
    ...exports.flatMap(({ found }) => found),
    ...(binding.scope === program.body ? usesOfGlobal(program, node.name, files) : []),
  ];
  const reflects = REFLECTION.some((name) =>
    references
      .lookUp(name, program.body)
      .reads.some(({ parent }) => parent.kind === "call" && parent.args.length === 0),
  );
  const isOpen = reflects || !binding.scope || exports.some(({ incomplete }) => incomplete);
  const inModule = binding.scope === program.body ? inExportedValue(program.exportedValue, node.name, path) : undefined;
  return [
    ...uses.flatMap((use) => onTo(use, use.under ? [use.under, ...path] : path)),
    ...(inModule ? toRequirers(variable, inModule, files) : []),
    ...hiddenReadersOf(variable, path, isOpen, uses.length),
  ];
}

function toRequirers(variable: ProgramNode<NameNode>, path: Path, files: Files): Move[] {
  const { found, incomplete } = importersOf(variable.program, files);
  const isOpen =
    incomplete ||
    found.some(({ reexports }) => reexports) ||
    mayBeLoadedByName(variable.program, variable.node.name, files);
  const moves = found.flatMap(({ program, imports }) =>
    imports.flatMap((node) =>
      onTo({ program, node }, node.name === undefined || node.name === "default" ? path : below(path, node.name)),
    ),
  );
  return [...moves, ...hiddenReadersOf(variable, path, isOpen, found.length)];
}

function hiddenReadersOf(holder: ProgramNode, path: Path, isOpen: boolean, uses: number): Move[] {
  return isOpen || (uses === 0 && path.includes(RESULT)) ? endAt(holder, path, "unseen") : [];
}

/** The path within `module.exports` to a part of a variable, if it is there. */
function inExportedValue(exported: Expression | undefined, name: string, path: Path): Path | undefined {
  if (exported?.kind !== "member") return exported?.kind === "name" && exported.name === name ? path : undefined;
  const outer = inExportedValue(exported.object, name, path);
  return outer && below(outer, keyOf(exported));
}

function isFresh({ program, node }: ProgramNode): boolean {
  if (node.kind === "typed") return isFresh({ program, node: node.value });
  const copies =
    node.kind === "call" && ["toObject", "toList", "deepCopy"].includes(builtinOf({ program, node }) ?? "");
  return copies || node.kind === "object" || node.kind === "list" || node.kind === "constant";
}
