import type { Run } from "../run";
import { originOf } from "../terms/origins";
import { contentsOf, noteRead, walk } from "../terms/provenance";
import {
  type Closure,
  type Dict,
  gapOf,
  isGapTerm,
  isScalar,
  isWiped,
  type List,
  type Opaque,
  opaque,
  type Term,
} from "../terms/terms";

const MAX_REMEMBERED = 8;
/** Looking at a term takes about this share of the time that an expression does. */
const STEPS_PER_VISIT = 0.2;

/** Hands terms to code that we cannot see. It may change all that they hold, and call the functions among them. */
export function release(run: Run, terms: Term[], cause: Opaque): void {
  const closures: Closure[] = [];
  const isIndirect = terms.some((term) => term.kind === "unknown" && term.holds);
  walk(terms, (term) => {
    const contents = contentsOf(term);
    run.budget.spend(contents.length * STEPS_PER_VISIT);
    if (term.kind === "function") closures.push(term);
    else if (term.kind === "unknown") {
      term.members = undefined;
      if (term.assigned) return [...contents, term.assigned];
    } else if (term.kind === "array" || term.kind === "object") {
      if (isIndirect) run.usage.altered.add(term, undefined);
      if (term.kind === "object") exposeOne(term);
      if (term.kind === "object" && term.blueprint) return undefined;
      wipe(run, term, cause);
    }
    return contents;
  });
  for (const closure of closures) run.interpreter.releaseClosure(run, closure);
}

/** Lets unseen code call the functions in a term later on, but trusts it not to change the term. */
export function expose(run: Run, term: Term): void {
  walk([term], (each) => {
    exposeOne(each);
    const contents = contentsOf(each);
    run.budget.spend(contents.length * STEPS_PER_VISIT);
    return contents;
  });
}

/** Everything that an unknown may be. */
export function aliasesOf(run: Run, term: Opaque): Term[] {
  const found: Term[] = [];
  walk([term], (each) => {
    found.push(noteRead(run.heap.clock, each));
    if (each.kind === "unknown") return each.holds;
    return each.kind === "alternatives" ? contentsOf(each) : undefined;
  });
  run.budget.spend(found.length * STEPS_PER_VISIT);
  return found;
}

/** Any of the list's items may have been dropped or moved, and the others added. */
export function forgetItems(run: Run, list: List, added: Term[] = []): void {
  const old = contentsOf(list);
  const samples = old.filter((term) => term.kind === "unknown");
  run.heap.write(list, [{ term: gapOf(list, [...old, ...added], samples) }]);
}

/** Any of the unknown's members may have changed. */
export function forgetMembers(run: Run, owner: Opaque): void {
  owner.members = undefined;
  if (owner.assigned) release(run, [owner.assigned], owner);
}

/** It may still hold what it held, so a later change through it reaches those too. */
function wipe(run: Run, container: Dict | List, cause: Opaque): void {
  // An effect is only one possibility beside the present content, to which this one would add nothing.
  if (isWiped(container) || (run.path.muted && run.path.probe && isSometimesWiped(container))) return;
  const held = contentsOf(container).filter((term) => !isScalar(term));
  const rest = opaque(container, [cause], { kind: "escaped" });
  if (held.length > 0 && held.length <= MAX_REMEMBERED) rest.holds = held;
  if (container.kind === "object") run.heap.write(container, { entries: new Map(), rest });
  else run.heap.write(container, [{ term: { ...rest, gap: true } }]);
}

function isSometimesWiped(container: Dict | List): boolean {
  if (container.kind !== "object" || !originOf(container.content.rest, "escaped")) return false;
  return [...container.content.entries.values()].every(({ term }) => isGapTerm(term));
}

function exposeOne(term: Term): void {
  if (term.kind === "function" && term.scope.run.slice.has(term.node)) term.frame.exposed.push(term);
  if (term.kind !== "object") return;
  for (const method of term.instance?.methods.values() ?? []) if (!method.node.private) exposeOne(method);
  if (!term.blueprint) return;
  term.blueprint.exposed = true;
  term.blueprint.frame.exposed.push(term);
}
