import { perObject } from "../common/lazy";
import { forEachChild, isTargetOf, type SyntaxNode } from "../evaluator/children";
import { bindingOf, type LexicalScope, moduleOf } from "../evaluator/slice/places";
import type { NameNode, Program } from "../evaluator/syntax";

/** A variable, with every place that names it. */
export interface Binding {
  name: string;
  /** The block, function or loop that declares it. Undefined for a global that the file does not declare. */
  scope: SyntaxNode | undefined;
  reads: Reference[];
  /** Declarations, parameters and assignments. One such as `a += b` is also a read. */
  writes: Reference[];
}

/** A reader may use one node in several places, as for the subject of a `switch`, so a place is a node and its parent. */
export interface Reference {
  node: NameNode;
  parent: SyntaxNode;
}

export interface References {
  program: Program;
  /** Every node once, each ahead of its children. */
  nodes: SyntaxNode[];
  bindingOf(node: NameNode): Binding;
  /** What a name would mean if it were written at a node. */
  lookUp(name: string, at: SyntaxNode): Binding;
  /** The names of the variables and fields that have been looked up. */
  followed: Set<string>;
  /** Nearly always one. None for the module's body. */
  parentsOf(node: SyntaxNode): SyntaxNode[];
  /** The names under which other files can import a binding. */
  exportsOf(binding: Binding): string[];
}

/** The evaluator's bindings, with the way from each node up. It takes one walk, on first use. */
export const referencesOf = perObject(resolve);

/** The nodes around one, innermost first. */
export function ancestorsOf(node: SyntaxNode, references: References): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let [parent] = references.parentsOf(node); parent; [parent] = references.parentsOf(parent))
    ancestors.push(parent);
  return ancestors;
}

/** A node and those around it, innermost first. */
export function chainOf({ program, node }: { program: Program; node: SyntaxNode }): SyntaxNode[] {
  return [node, ...ancestorsOf(node, referencesOf(program))];
}

function resolve(program: Program): References {
  const { root, scopes } = moduleOf(program);
  const module = root.scope;
  const declarers = new Map<LexicalScope | undefined, SyntaxNode>([[module, program.body]]);
  const bindings = new Map<object | string, Binding>();
  const places = new Map<SyntaxNode, { scope: LexicalScope; parents: SyntaxNode[] }>();
  const find = (name: string, scope: LexicalScope): Binding => {
    const variable = bindingOf(scope, name);
    const binding = bindings.get(variable ?? name) ?? {
      name,
      scope: declarers.get(variable?.scope),
      reads: [],
      writes: [],
    };
    bindings.set(variable ?? name, binding);
    return binding;
  };
  const visit = (node: SyntaxNode, parent: SyntaxNode, scope: LexicalScope): void => {
    const place = places.get(node);
    if (place?.parents.includes(parent)) return;
    if (node.kind === "name") record(find(node.name, scope), { node, parent });
    if (place) place.parents.push(parent);
    else {
      places.set(node, { scope, parents: [parent] });
      const declarer = node.kind === "function" ? node.body : node;
      const inner = ("locals" in declarer && scopes.get(declarer.locals)) || scope;
      if (inner !== scope) declarers.set(inner, node);
      // A loop's list is worked out before its variables exist.
      forEachChild(
        node,
        (child) => child && visit(child, node, node.kind === "each" && child === node.list ? scope : inner),
      );
    }
  };
  places.set(program.body, { scope: module, parents: [] });
  for (const statement of program.body.body) visit(statement, program.body, module);
  const followed = new Set<string>();
  const lookUp = (name: string, at: SyntaxNode): Binding => {
    followed.add(name);
    return find(name, places.get(at)?.scope ?? module);
  };
  return {
    program,
    nodes: [...places.keys()],
    followed,
    lookUp,
    bindingOf: (node) => lookUp(node.name, node),
    parentsOf: (node) => places.get(node)?.parents ?? [],
    exportsOf: (binding) =>
      binding.scope === program.body
        ? [...program.exports].flatMap(([name, node]) =>
            node.kind === "name" && node.name === binding.name ? name : [],
          )
        : [],
  };
}

function record(binding: Binding, reference: Reference): void {
  const { node, parent } = reference;
  const isWrite = isTargetOf(node, parent);
  if (isWrite) binding.writes.push(reference);
  if (!isWrite || (parent.kind === "assign" && parent.operator)) binding.reads.push(reference);
}
