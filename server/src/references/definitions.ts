import { isTargetOf, nameOf } from "../evaluator/children";
import { importedBy, type Operation } from "../evaluator/language";
import { type CallNode, CONSTRUCTOR, type FunctionNode, type ImportNode, type NameNode } from "../evaluator/syntax";
import { isSdk } from "../integrations/anthropic/packages";
import type { Files } from "../values/reading";
import { referencesOf } from "./bindings";
import { usesOfExport } from "./exports";
import { fieldOf, isReceiver } from "./fields";
import type { ProgramNode } from "./places";

/** Names that stand for each other in a circle end here. */
const MAX_STEPS = 30;

/** The one expression that a name, an import, a field or a member stands for. Any other node stands for itself. */
export function definitionOf(start: ProgramNode, files: Files, steps = MAX_STEPS): ProgramNode {
  const next = steps > 0 ? stepBack(start, files, steps - 1) : undefined;
  return next ? definitionOf(next, files, steps - 1) : start;
}

/** The function in the project that a call runs. */
export function calleeOf(
  { program, node }: ProgramNode<CallNode>,
  files: Files,
): ProgramNode<FunctionNode> | undefined {
  const found = definitionOf({ program, node: node.callee }, files);
  const callee = found.node.kind === "class" ? found.node.methods.get(CONSTRUCTOR) : found.node;
  return callee?.kind === "function" && !callee.indirect ? { program: found.program, node: callee } : undefined;
}

/** What a call of one of the language's own functions does. */
export function builtinOf({ program, node }: ProgramNode<CallNode>): Operation | undefined {
  return program.language.functions.get(libraryNameOf({ program, node: node.callee }) ?? "");
}

/** `json.dumps` for a global, an import or a member of one, under whatever local name. */
export function libraryNameOf({ program, node }: ProgramNode): string | undefined {
  if (node.kind === "import")
    return node.name && node.name !== "default" ? `${node.specifier}.${node.name}` : node.specifier;
  if (node.kind === "member") {
    const owner = libraryNameOf({ program, node: node.object });
    return owner && `${owner}.${nameOf(node)}`;
  }
  if (node.kind !== "name") return undefined;
  if (!referencesOf(program).bindingOf(node).scope) return node.name;
  const value = assignedValueOf({ program, node });
  return value?.node.kind === "import" ? libraryNameOf(value) : undefined;
}

function stepBack({ program, node }: ProgramNode, files: Files, steps: number): ProgramNode | undefined {
  if (node.kind === "typed") return { program, node: node.value };
  if (node.kind === "import") return exportedBy({ program, node }, node.name, files);
  if (node.kind === "name") {
    const value = assignedValueOf({ program, node });
    const isFunction = value?.node.kind === "function" || value?.node.kind === "class" || value?.node.kind === "import";
    return value && (isFunction || !isSetByImporter({ program, node }, files)) ? value : undefined;
  }
  const key = node.kind === "member" ? nameOf(node) : undefined;
  if (node.kind !== "member" || key === undefined) return undefined;
  const object = { program, node: node.object };
  const owner = definitionOf(object, files, steps >> 1);
  if (owner.node.kind === "import" && owner.node.name === undefined)
    return exportedBy({ program: owner.program, node: owner.node }, key, files);
  const type =
    owner.node.kind === "call" ? definitionOf({ ...owner, node: owner.node.callee }, files, steps >> 1) : owner;
  if (isReceiver(object) || type.node.kind === "class") {
    const { values, incomplete } = fieldOf(key, type.program, files);
    return values.length === 1 && !incomplete ? values[0] : undefined;
  }
  if (owner.node.kind !== "object" || fieldOf(key, owner.program, files).values.length > 0) return undefined;
  const entry = owner.node.entries.findLast((each) => each.kind === "spread" || nameOf(each.key) === key);
  return entry?.kind === "entry" ? { program: owner.program, node: entry.value } : undefined;
}

function assignedValueOf({ program, node }: ProgramNode<NameNode>): ProgramNode | undefined {
  const [write, other] = referencesOf(program).bindingOf(node).writes;
  const assignment = other ? undefined : write?.parent;
  return assignment?.kind === "assign" && !assignment.operator ? { program, node: assignment.value } : undefined;
}

/** As by `settings.MODEL = other`, which only Python allows. */
function isSetByImporter({ program, node }: ProgramNode<NameNode>, files: Files): boolean {
  if (!program.language.submodule) return false;
  const references = referencesOf(program);
  return references.exportsOf(references.bindingOf(node)).some((name) =>
    usesOfExport(program, name, files).found.some((use) =>
      referencesOf(use.program)
        .parentsOf(use.node)
        .some((parent) => isTargetOf(use.node, parent)),
    ),
  );
}

function exportedBy(
  { program, node }: ProgramNode<ImportNode>,
  name: string | undefined,
  files: Files,
): ProgramNode | undefined {
  if (name === undefined || isSdk(node.specifier)) return undefined;
  const module = importedBy(program, node.specifier, files);
  const exported = module?.exports.get(name);
  return module && exported && { program: module, node: exported };
}
