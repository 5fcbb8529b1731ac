import type { Span } from "../../values/value";
import type { Run } from "../run";
import { readsOf } from "../terms/provenance";
import {
  anyOf,
  blur,
  type Either,
  either,
  MISSING,
  mapLeaves,
  mayBeMissing,
  scalar,
  type Term,
  typed,
} from "../terms/terms";
import type { Guard } from "./state";

/** Only the latest conditions narrow a value, so that a long function stays linear. */
export const MAX_GUARDS = 32;

/** Whether a term counts as true on the path being followed. Undefined when the text cannot tell. */
export function truthOf(run: Run, term: Term): boolean | undefined {
  switch (term.kind) {
    case "absent":
      return false;
    case "function":
      return true;
    case "object":
    case "array":
      return run.main.language.emptyIsFalse ? hasContent(term) : true;
    case "alternatives": {
      const truths = new Set(term.options.map((option) => truthOf(run, option.term)));
      return guarded(run, term) ?? (truths.size === 1 ? [...truths][0] : undefined);
    }
    case "unknown": {
      const { origin } = term;
      if (origin?.kind === "falsy") return false;
      if (origin?.kind !== "not") return guarded(run, term);
      const opposite = truthOf(run, origin.operand);
      return opposite === undefined ? undefined : !opposite;
    }
    default:
      return Boolean(term.value);
  }
}

export function negate(run: Run, term: Term, span: Span): Term {
  return mapLeaves(term, span, (leaf) => {
    const truth = truthOf(run, leaf);
    if (truth !== undefined) return scalar(span, !truth);
    return typed(span, "boolean", [leaf], { kind: "not", operand: leaf });
  });
}

/** Puts a condition on the path, with all that follows from it: both sides of a true `a && b`. */
export function assume(run: Run, term: Term, holds: boolean): void {
  if (term.kind === "unknown" && term.origin?.kind === "not") {
    assume(run, term.origin.operand, !holds);
    return;
  }
  const possible =
    term.kind === "alternatives" ? term.options.filter((each) => truthOf(run, each.term) !== !holds) : [];
  run.path.guards.push({ term, holds });
  const [only] = possible;
  if (term.kind !== "alternatives" || !only || possible.length > 1) return;
  if (truthOf(run, only.term) === undefined) assume(run, only.term, holds);
  if (term.choice.test) assume(run, term.choice.test, only === term.options[0]);
}

/** Takes out the options that the path's conditions exclude, and makes it unknown where they might exclude some. */
export function narrow(run: Run, term: Term): Term {
  if (term.kind !== "alternatives" || run.path.guards.length === 0) return term;
  const decided = term.choice.test && truthOf(run, term.choice.test);
  const taken = decided === undefined ? undefined : term.options[decided ? 0 : 1];
  if (taken && taken.standing !== "default") return narrow(run, taken.term);
  let narrowed: Term = term;
  for (const guard of run.path.guards.slice(-MAX_GUARDS)) {
    if (narrowed.kind !== "alternatives") break;
    if (guard.holds !== undefined && mirrors(guard.term, narrowed))
      narrowed = exclude(run, narrowed, guard.term, guard);
    else if (bearsOn(guard, narrowed) && !run.path.frame.loops.some(({ test }) => test === guard.term))
      return blur(narrowed);
  }
  return narrowed;
}

function guarded(run: Run, term: Term): boolean | undefined {
  const { guards } = run.path;
  for (let index = guards.length - 1; index >= 0 && index >= guards.length - MAX_GUARDS; index--) {
    const guard = guards[index];
    if (guard?.term === term && guard.holds !== undefined) return guard.holds;
  }
  return undefined;
}

function hasContent(term: Term & { kind: "object" | "array" }): boolean | undefined {
  if (term.kind === "object" && (term.instance || term.blueprint)) return true;
  const members = term.kind === "array" ? term.content : [...term.content.entries.values()];
  if (members.some((member) => !mayBeMissing(member.term))) return true;
  return members.length > 0 || (term.kind === "object" && term.content.rest) ? undefined : false;
}

function mirrors(condition: Term, term: Either): condition is Either {
  return condition.kind === "alternatives" && condition.choice === term.choice;
}

/** Goes through a term and a condition that was computed from it option by option. */
function exclude(run: Run, term: Term, condition: Term, guard: Guard): Term {
  if (term.kind !== "alternatives" || !mirrors(condition, term)) {
    const truth = truthOf(run, condition);
    const mayBeExcluded = truth === undefined ? readsOf(condition).has(term) : truth !== guard.holds;
    if (term.kind === "alternatives")
      return mayBeExcluded || bearsOn({ term: condition, holds: undefined }, term) ? blur(term) : term;
    return mayBeExcluded && term.kind !== "unknown" && term !== MISSING ? anyOf(term, [term]) : term;
  }
  const options = term.options.map(({ term, standing }, index) => {
    const part = condition.options[index]?.term ?? condition;
    return { term: exclude(run, term, part, guard), standing, possible: truthOf(run, part) !== !guard.holds };
  });
  const [only, other] = options.filter((option) => option.possible);
  return only && !other && only.standing !== "default" ? only.term : either(term, term.choice, options);
}

function bearsOn(guard: Guard, term: Either): boolean {
  const reads = readsOf(guard.term);
  if (reads.has(term.choice)) return true;
  for (const condition of term.choice.conditions)
    for (const read of readsOf(condition))
      if ("kind" in read && read.kind === "unknown" && reads.has(read)) return true;
  return false;
}
