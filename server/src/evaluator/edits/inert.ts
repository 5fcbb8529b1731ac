import { groupBy } from "../../common/grouping";
import { forEachChild, nameOf, type SyntaxNode } from "../children";
import { type Question, rootsAmong, rootsIn, signsOf, signTest } from "../integration";
import { isStore } from "../slice/forward";
import {
  type Binding,
  bindingOf,
  fieldKeyOf,
  inside,
  isTarget,
  type LexicalScope,
  type Place,
  type Unit,
} from "../slice/places";
import type { Slice } from "../slice/slice";
import { givesData, mayThrow, mayThrowAt, SHORT } from "../slice/summaries";

/** Statements of a sliced program, and those that now stand in their place. */
export interface Replacement {
  gone: Place[];
  come: Place[];
  unit: Unit;
}

/**
 * Whether a statement can come or go without a change to the slice. Its names are looked up in the scopes that the
 * slice was made from. `mayJump` says that its function runs nothing that a jump could pass over.
 */
export function isInert(slice: Slice, place: Place, mayJump = isIdle(slice, place.scope.unit)): boolean {
  const { node, scope } = place;
  if (slice.has(node) || node.kind === "class") return false;
  const field = node.kind === "member" ? fieldKeyOf(node, scope) : undefined;
  if (node.kind === "member" && field !== undefined && node.object.kind === "name") {
    const binding = bindingOf(scope, node.object.name)?.receiverOf?.fields.get(field);
    return !slice.tracks(field) && !((slice.asksFor(field) || binding?.writes) && changes(place));
  }
  if (node.kind === "name") {
    const binding = lookUp(scope, node.name);
    return !binding || !(binding.receiverOf || slice.tracks(binding) || (binding.writes && changes(place)));
  }
  if (!mayJump && /^(return|throw|break|continue)$/.test(node.kind)) return false;
  let result = true;
  forEachChild(node, (child) => {
    if (child) result &&= isInert(slice, inside(place, child), mayJump || node.kind === "function");
  });
  return result;
}

/** Whether no root has come or gone, and each function is alike to a caller that does not follow it. */
export function keepsRootsAndSummaries(replacements: Replacement[], text: string, question: Question): boolean {
  const module = replacements[0]?.unit.module;
  if (!module) return true;
  const added = new Map<string, Binding>();
  const all = replacements.map(({ gone, come, unit }) => ({
    gone: gone.flatMap(placesIn),
    come: come.flatMap((place) => placesIn({ ...place, scope: withNames(added, place.scope) })),
    unit,
  }));
  const come = all.flatMap((each) => each.come);
  bindNewNames(come, added);
  const gone = new Set(all.flatMap((each) => each.gone.map(({ node }) => node)));
  const signs = groupBy(signsOf(module.program, question), ({ on }) => [on]);
  const growth = new Map<Unit, number>();
  for (const each of all)
    for (let unit: Unit | undefined = each.unit; unit?.place; unit = unit.outer)
      growth.set(unit, (growth.get(unit) ?? 0) + sizeOf(each.come) - sizeOf(each.gone));
  // A body that goes from one statement to two may also gain a block.
  const slacks = replacements.some((each) => each.gone.length !== each.come.length) ? [-1, 1] : [0];
  return (
    !rootsIn(module, question).some(({ place }) => gone.has(place.node)) &&
    !rootsAmong(come, signs).some(
      ({ sign }) =>
        signTest({ ...module.program.source, text }, question.words)(sign) && sign.appliesTo?.(module) !== false,
    ) &&
    [...growth].every(([{ size }, more]) => slacks.every((slack) => size + more + slack <= SHORT === size <= SHORT)) &&
    all.every((each) => keepsExits(each, gone))
  );
}

/** Whether the function may throw, and may return data, as before. */
function keepsExits({ gone, come, unit }: Replacement, allGone: Set<SyntaxNode>): boolean {
  if (!unit.place) return true;
  const throws = (place: Place): boolean =>
    place.parent === (gone[0] ?? come[0])?.parent && mayThrowAt(place, new Set());
  const returns = (place: Place): boolean => givesData(place) && functionAround(place) === unit.place;
  return (
    (gone.some(throws) === come.some(throws) || mayThrow(unit, new Set(allGone))) &&
    (gone.some(returns) === come.some(returns) || unit.exits.some((exit) => !allGone.has(exit.node) && givesData(exit)))
  );
}

function functionAround({ parent }: Place): Place | undefined {
  return !parent || parent.node.kind === "function" ? parent : functionAround(parent);
}

function placesIn(place: Place): Place[] {
  const places = [place];
  for (const each of places) forEachChild(each.node, (child) => child && places.push(inside(each, child)));
  return places;
}

function sizeOf(places: Place[]): number {
  return places.filter(({ node }) => node.kind !== "constant").length;
}

function withNames(bindings: Map<string, Binding>, outer: LexicalScope): LexicalScope {
  return { locals: [], bindings, outer, unit: outer.unit };
}

/** Signs look at what a name is assigned, also where the sliced program did not have that name. */
function bindNewNames(places: Place[], added: Map<string, Binding>): void {
  const unbound = places.filter(({ node, scope }) => node.kind === "name" && !bindingOf(scope, node.name));
  for (const [name = "", references] of groupBy(unbound, ({ node }) => [nameOf(node)]))
    if (references.some(isTarget)) added.set(name, { name, scope: references[0].scope, references });
}

function isIdle(slice: Slice, { place, module }: Unit): boolean {
  return (
    place !== undefined && !slice.has(place.node) && !slice.hasResult({ node: place.node, program: module.program })
  );
}

/** Whether the names that only one version of a block declares were not looked up, and hide nothing that is used. */
export function keepsNames(outer: LexicalScope, own: LexicalScope, old: string[], next: string[]): boolean {
  const [before, after] = [new Set(old), new Set(next)];
  const matters = (name: string): boolean => isUsed(outer, name) || bindingOf(own, name)?.writes !== undefined;
  return [...old, ...next].every((name) => before.has(name) === after.has(name) || !matters(name));
}

function isUsed(scope: LexicalScope, name: string): boolean {
  return (lookUp(scope, name)?.references.length ?? 0) > 0;
}

function lookUp(scope: LexicalScope, name: string): Binding | undefined {
  return bindingOf(scope, name) ?? scope.unit.module.globals.get(name);
}

function changes(reference: Place): boolean {
  return isTarget(reference) || isStore(reference);
}
