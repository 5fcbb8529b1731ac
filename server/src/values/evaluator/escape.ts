import { contentsOf, walk } from "./provenance";
import type { Run } from "./run";
import { type Closure, type Dict, gapOf, isGapTerm, isWiped, type List, type Opaque, opaque, type Term } from "./terms";
import { releaseClosure } from "./unseen-callers";

/** Hands terms to code that we cannot see. It may change all that they hold, and call the functions among them. */
export function release(run: Run, terms: Term[], cause: Opaque): void {
  const closures: Closure[] = [];
  const isIndirect = terms.some((term) => term.kind === "unknown" && term.holds);
  walk(terms, (term) => {
    const contents = contentsOf(term);
    run.spend(contents.length);
    if (term.kind === "function") closures.push(term);
    else if (term.kind === "unknown") term.members = undefined;
    else if (term.kind === "array" || term.kind === "object") {
      if (isIndirect) run.mark("altered", term);
      if (term.kind === "object") exposeOne(term);
      if (term.kind === "object" && term.blueprint) return undefined;
      wipe(run, term, cause);
    }
    return contents;
  });
  for (const closure of closures) releaseClosure(run, closure);
}

/** Lets unseen code call the functions in a term later on, but trusts it not to change the term. */
export function expose(run: Run, term: Term): void {
  walk([term], (each) => {
    exposeOne(each);
    const contents = contentsOf(each);
    run.spend(contents.length);
    return contents;
  });
}

/** Everything that an unknown may be. */
export function aliasesOf(run: Run, term: Opaque): Term[] {
  const found: Term[] = [];
  walk([term], (each) => {
    found.push(each);
    if (each.kind === "unknown") return each.holds;
    return each.kind === "alternatives" ? contentsOf(each) : undefined;
  });
  run.spend(found.length);
  return found;
}

/** Any of the list's items may have been dropped or moved, and the others added. */
export function forgetItems(run: Run, list: List, added: Term[] = []): void {
  const old = contentsOf(list);
  const samples = old.filter((term) => term.kind === "unknown");
  run.heap.write(list, [{ term: gapOf(list, [...old, ...added], samples) }]);
}

function wipe(run: Run, container: Dict | List, cause: Opaque): void {
  if (container.kind === "object") {
    if (!isWiped(container.content))
      run.heap.write(container, { entries: new Map(), rest: opaque(container, [cause]) });
    return;
  }
  const [first, second] = container.content;
  if (first && !second && isGapTerm(first.term) && first.term.holds?.length === 0 && !first.term.spreads) return;
  run.heap.write(container, [{ term: { ...gapOf(container), from: [cause] } }]);
}

function exposeOne(term: Term): void {
  if (term.kind === "function") term.frame.exposed.push(term);
  if (term.kind !== "object") return;
  for (const method of term.instance?.methods.values() ?? []) if (!method.node.private) exposeOne(method);
  if (!term.blueprint) return;
  term.blueprint.exposed = true;
  term.blueprint.frame.exposed.push(term);
}
