import { forEachChild, nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Resolver } from "../../evaluator/declarations";
import { builtInAt } from "../../evaluator/slice/built-ins";
import { isStore } from "../../evaluator/slice/forward";
import { bindingOf, inside, type Place, type Unit } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { ObjectNode } from "../../evaluator/syntax";
import { entryNamed } from "../common/shapes";

import { keyRead, sourcesOf } from "./converters";

/** How much of a schema is sure to reach the API as it is written. Each level includes those before it. */
export const KEPT = { nothing: 0, keys: 1, types: 2, properties: 3, all: 4 };

/** How much of a schema a converter passes on. */
export function keptBy(schema: Place, resolver: Resolver): number {
  const levels = sourcesOf(schema).map((place) => {
    const { node, scope } = place;
    if (keyRead(node) !== undefined) return isChangedInPlace(schema) ? keptByCode(scope.unit) : KEPT.all;
    if (node.kind === "object") return keptByLiteral(place as Place<ObjectNode>, resolver);
    if (node.kind !== "call") return KEPT.nothing;
    const isMethod = node.callee.kind === "member" && valuesOf(inside(place, node.callee))[0]?.node !== node.callee;
    const callee = resolver.resolve({ node: node.callee, scope });
    const { module } = callee.scope.unit;
    return isMethod || callee.node.kind === "function"
      ? keptByCode(module.units.get(callee.node) ?? module.root.scope.unit)
      : KEPT.nothing;
  });
  return Math.max(...levels);
}

/** A new root around the tool's properties. An empty one is only the fallback for a tool without a schema. */
function keptByLiteral(place: Place<ObjectNode>, resolver: Resolver): number {
  const { node, scope } = place;
  const source = entryNamed(node, "properties") ?? node.entries.find(({ kind }) => kind === "spread")?.value;
  if (!source || (source.kind === "object" && source.entries.length === 0)) return KEPT.nothing;
  const properties = inside(place, source);
  const isBuilt = sourcesOf(properties).every(
    (each) =>
      /^(object|operation)$/.test(each.node.kind) || /^(visit|toObject|map)$/.test(builtInAt(each)?.operation ?? ""),
  );
  return isBuilt ? keptByCode(scope.unit) : Math.min(KEPT.properties, keptBy(properties, resolver));
}

/** The name that holds the schema is also written through, or handed to a function. */
function isChangedInPlace(schema: Place): boolean {
  const binding = schema.node.kind === "name" ? bindingOf(schema.scope, schema.node.name) : undefined;
  return (binding?.references ?? []).some(
    (reference) =>
      isStore(reference) ||
      (reference.parent?.parent?.node.kind === "expression" && reference.parent.node.kind === "call"),
  );
}

/** Code that rewrites a schema can mend a key only by replacing text, and a type only if it names the right ones. */
function keptByCode(unit: Unit): number {
  const words = wordsIn(unit);
  const mentions = (pattern: RegExp): boolean => [...words].some((word) => pattern.test(word));
  if (mentions(/^(replace|replaceAll|sub|translate)$/)) return KEPT.nothing;
  return mentions(/^(integer|lower|toLowerCase)$/) ? KEPT.keys : KEPT.types;
}

/** The keys and texts in a function, and in the definitions of its file that it names. */
function wordsIn({ place, module }: Unit): Set<string> {
  const [words, seen] = [new Set<string>(), new Set<SyntaxNode>()];
  const methods = [...module.units.keys()].flatMap((node) => (node.kind === "class" ? [...node.methods] : []));
  const visit = (node: SyntaxNode | undefined): void => {
    if (!node || seen.has(node)) return;
    seen.add(node);
    if (node.kind === "constant") words.add(String(node.value));
    if (node.kind === "name") for (const value of valuesOf(inside(module.root, node))) visit(value.node);
    if (node.kind === "member") visit(methods.find(([key]) => key === nameOf(node))?.[1]);
    forEachChild(node, visit);
  };
  visit((place ?? module.root).node);
  return words;
}
