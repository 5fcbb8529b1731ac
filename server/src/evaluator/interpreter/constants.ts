import { forEachChild } from "../children";
import type { Run } from "../run";
import { emptyScope, type Scope } from "../scope";
import { isStore } from "../slice/forward";
import { type Binding, bindingOf, inside, type Place, writesOf } from "../slice/places";
import type { Expression } from "../syntax";
import { isPlaceholder, type Variable } from "../terms/terms";
import { evaluate } from "./expressions";

/** The names that are assigned once and never stored into. Their values are known without following the program. */
export class Constants {
  private readonly variables = new Map<Binding, Variable | undefined>();

  constructor(private readonly run: Run) {}

  /** A scope with the constants that an expression names. */
  scopeFor(place: Place, scope = emptyScope(this.run, this.run.main)): Scope {
    const { node } = place;
    const binding = node.kind === "name" ? bindingOf(place.scope, node.name) : undefined;
    // The first entry ends a cycle of definitions.
    if (binding && !this.variables.has(binding))
      this.variables.set(binding, undefined).set(binding, this.variableFor(binding));
    const variable = binding && this.variables.get(binding);
    if (variable) scope.variables.set(binding.name, variable);
    if (node.kind !== "function" && node.kind !== "class")
      forEachChild(node, (child) => child && this.scopeFor(inside(place, child), scope));
    return scope;
  }

  private variableFor(binding: Binding): Variable | undefined {
    const [write, other] = writesOf(binding);
    const assignment = other || binding.references.some(isStore) ? undefined : write?.parent;
    if (assignment?.node.kind !== "assign" || assignment.node.operator) return undefined;
    const value = inside(assignment, assignment.node.value);
    const term = evaluate(this.scopeFor(value), value.node as Expression);
    // Code that is not followed may fill in what is empty, or repair a function's own objects and lists.
    const isLocalData = (term.kind === "object" || term.kind === "array") && binding.scope.unit.outer !== undefined;
    return isPlaceholder(term) || isLocalData ? undefined : this.run.variable(term);
  }
}
