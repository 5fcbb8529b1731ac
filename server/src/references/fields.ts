import { groupBy } from "../common/grouping";
import { perObject } from "../common/lazy";
import { isTargetOf, nameOf, type SyntaxNode } from "../evaluator/children";
import type { MemberNode, Program } from "../evaluator/syntax";
import { keysOf } from "../integrations/common/shapes";
import type { Files } from "../values/reading";
import { referencesOf } from "./bindings";
import { importersOf } from "./importers";
import type { ProgramNode } from "./places";

/** Which class an object has is not worked out, so every member with one name counts as the same field. */
export interface Field {
  /** Every `x.name`, read or assigned. */
  members: ProgramNode<MemberNode>[];
  /** What classes and assignments give it. */
  values: ProgramNode[];
  /** It is also read in a way that has no member expression, or by files that were not found. */
  incomplete: boolean;
}

const nodesByKey = perObject((program: Program) => groupBy(referencesOf(program).nodes, fieldNamesIn));

/** A field or method of a class, as its own file and that file's importers use it. */
export function fieldOf(name: string, program: Program, files: Files): Field {
  const importers = importersOf(program, files);
  const field: Field = { members: [], values: [], incomplete: importers.incomplete };
  for (const each of [program, ...importers.found.map((importer) => importer.program)]) {
    const add = (node: SyntaxNode | undefined): unknown => node && field.values.push({ program: each, node });
    referencesOf(each).followed.add(name);
    for (const node of nodesByKey(each).get(name) ?? []) {
      if (node.kind === "fields") field.incomplete = true;
      if (node.kind === "class") {
        add(node.methods.get(name));
        for (const entry of node.statics.entries)
          if (entry.kind === "entry" && nameOf(entry.key) === name) add(entry.value);
      }
      if (node.kind !== "member") continue;
      field.members.push({ program: each, node });
      const [parent] = referencesOf(each).parentsOf(node);
      if (parent && isTargetOf(node, parent)) add(parent.kind === "assign" && !parent.operator ? parent.value : parent);
    }
  }
  return field;
}

/** Whether a node is `this` or `self`. */
export function isReceiver({ program, node }: ProgramNode): boolean {
  const scope = node.kind === "name" ? referencesOf(program).bindingOf(node).scope : undefined;
  return scope?.kind === "function" && scope.self === nameOf(node);
}

function fieldNamesIn(node: SyntaxNode): (string | undefined)[] {
  if (node.kind === "member") return [nameOf(node)];
  if (node.kind === "fields") return node.fields.map(({ key }) => nameOf(key));
  return node.kind === "class" ? [...new Set([...node.methods.keys(), ...keysOf(node.statics)])] : [];
}
