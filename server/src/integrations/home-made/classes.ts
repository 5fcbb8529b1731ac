import { bindingOf, inside, type Place, writesOf } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { ClassNode } from "../../evaluator/syntax";
import { entryNamed, keysOf } from "../common/shapes";
import { type Part, partOf } from "../common/tool-vocabulary";

export function membersOf({ node, scope }: Place): string[] {
  const { statics, methods } = node as ClassNode;
  return [...keysOf(statics), ...methods.keys(), ...(scope.unit.module.units.get(node)?.fields.keys() ?? [])];
}

export function hasPart(keys: string[], part: Part): boolean {
  return keys.some((key) => partOf(key) === part);
}

/** A class that takes its name from others is a base or a wrapper, and no tool. */
export function namesItself(place: Place): boolean {
  const { statics, methods } = place.node as ClassNode;
  const { units } = place.scope.unit.module;
  return membersOf(place).some((key) => {
    if (partOf(key) !== "name") return false;
    const method = units.get(methods.get(key) ?? statics);
    const field = units.get(place.node)?.fields.get(key);
    const values = [
      ...(method?.exits ?? []),
      ...(field ? writesOf(field).flatMap(({ parent }) => parent ?? []) : []),
    ].flatMap((each) =>
      "value" in each.node && typeof each.node.value === "object" && each.node.value
        ? inside(each, each.node.value)
        : [],
    );
    return entryNamed(statics, key) !== undefined || values.some((value) => isFixed(value) || hasDefault(value));
  });
}

/** Whether the text may decide it, as it does not for what a converter or a wrapper is given. */
export function isFixed(place: Place, depth = 4): boolean {
  const { node, scope } = place;
  if (node.kind === "constant" || node.kind === "import") return true;
  if (depth === 0 || node.kind === "call") return false;
  if (node.kind === "name" && !bindingOf(scope, node.name)?.references.some(isParameter))
    return node.name === "this" || node.name === "self" || valuesOf(place).some((value) => isFixed(value, depth - 1));
  if (node.kind === "member") {
    const values = valuesOf(place).filter((value) => value.node !== node);
    if (values.length === 0) return isFixed(inside(place, node.object), depth - 1);
    return values.some((value) => isFixed(value, depth - 1) || hasDefault(value));
  }
  if (node.kind === "template") return node.parts.every((part) => isFixed(inside(place, part), depth - 1));
  if (node.kind === "binary") return [node.left, node.right].some((side) => isFixed(inside(place, side), depth - 1));
  return node.kind === "object" || node.kind === "class" || node.kind === "typed" || node.kind === "operation";
}

function isParameter({ parent }: Place): boolean {
  return parent?.node.kind === "function";
}

function hasDefault({ node, scope }: Place): boolean {
  const binding = node.kind === "name" ? bindingOf(scope, node.name) : undefined;
  return binding?.references.some(({ parent }) => parent?.node.kind === "default") === true;
}
