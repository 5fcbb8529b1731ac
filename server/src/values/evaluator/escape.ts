import { runForEffects } from "./functions";
import { contentsOf, walk } from "./provenance";
import type { Run } from "./run";
import { type Closure, gapOf, type List, type Opaque, opaque, type Term } from "./terms";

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
      if (term.kind === "array") run.heap.write(term, [{ term: { ...gapOf(term), from: [cause] } }]);
      else {
        exposeOne(term);
        if (term.blueprint) return undefined;
        run.heap.write(term, { entries: new Map(), rest: opaque(term, [cause]) });
      }
    }
    return contents;
  });
  for (const closure of closures) releaseClosure(run, closure);
}

/** From here on, the function may be called at any time. */
export function releaseClosure(run: Run, closure: Closure): void {
  const isFirst = !closure.escape;
  closure.frame.exposed.push(closure);
  if (isFirst || !run.weary) runForEffects(run, closure);
  closure.escape ??= { at: run.heap.mark(), guards: [...run.guards] };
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

function exposeOne(term: Term): void {
  if (term.kind === "function") term.frame.exposed.push(term);
  if (term.kind !== "object") return;
  for (const method of term.instance?.methods.values() ?? []) if (!method.node.private) exposeOne(method);
  if (!term.blueprint) return;
  term.blueprint.exposed = true;
  term.blueprint.frame.exposed.push(term);
}
