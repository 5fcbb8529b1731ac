import type { SyntaxNode } from "../../evaluator/children";
import type { Run } from "../../evaluator/run";
import type { Place } from "../../evaluator/slice/places";
import type { Term } from "../../evaluator/terms/terms";

/** A string, known or not. */
export function isText(term: Term | undefined): boolean {
  return term?.kind === "string" || (term?.kind === "unknown" && term.type === "string");
}

/** The items of a list. Any other term stands for a list of itself. */
export function termsIn(list: Term | undefined): Term[] {
  return list?.kind === "array" ? list.content.map(({ term }) => term) : list ? [list] : [];
}

/** Where a node that some sign has matched stands. */
export function rootPlaceOf({ slice }: Run, node: SyntaxNode | undefined): Place | undefined {
  return node && slice.rootsAt(node)?.[0]?.place;
}

export function isPython({ main }: Run): boolean {
  return main.language.name === "python";
}
