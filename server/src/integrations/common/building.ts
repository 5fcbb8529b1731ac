import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { type Dict, type Entry, entryAt, type List, opaque, scalar, type Term } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";

/** A field of a built object: the author's own entry, a term, or a constant that the library supplies. */
export type Part = Entry | Term | string | number | boolean | null | undefined;

/**
 * An object in the API's shape that no literal spells, so that no fix adds to it. An author's entry keeps its place
 * under the new key, where a finding underlines it and a fix may change its value or remove it.
 */
export function built(run: Run, span: Span, parts: Record<string, Part>): Dict {
  const entries = new Map<string, Entry>();
  for (const [key, part] of Object.entries(parts)) {
    if (part === undefined) continue;
    if (part === null || typeof part !== "object") entries.set(key, entryAt(span, supplied(span, part)));
    else entries.set(key, "kind" in part ? entryAt(part.end > 0 ? part : span, part) : part);
  }
  return run.derivedDict(span, { entries, rest: undefined });
}

export function builtList(run: Run, span: Span, terms: Term[]): List {
  return run.derivedList(
    span,
    terms.map((term) => ({ term })),
  );
}

/** A value that the text at `span` leads to but does not spell. Findings stand there, and no fix rewrites it. */
export function supplied(span: Span, value: string | number | boolean | null | undefined): Term {
  return { ...scalar(span, value), derived: true };
}

/** The author's entry under the first of these keys, with its value converted. */
export function entryIn(
  owner: Term | undefined,
  keys: string | string[],
  convert: (term: Term) => Term = (term) => term,
): Entry | undefined {
  const entries = owner?.kind === "object" ? owner.content.entries : undefined;
  const entry = [keys].flat().flatMap((key) => entries?.get(key) ?? [])[0];
  return entry && { ...entry, term: convert(entry.term) };
}

/** An argument as an entry of a built tool. It stands where the call spells it. */
export function argumentEntry({ args, span }: Invocation, index: number, convert = (term: Term): Term => term): Entry {
  const { term = opaque(span), slot = term } = args[index] ?? {};
  return entryAt(slot, convert(term));
}

/** A copy of an object with each value converted. The keys stay the author's own. */
export function withValues(run: Run, object: Dict, convert: (entry: Entry) => Term): Dict {
  const entries = new Map<string, Entry>();
  for (const [key, entry] of object.content.entries) entries.set(key, { ...entry, term: convert(entry) });
  return run.derivedDict(object, { entries, rest: object.content.rest });
}

/** A tool of which only the name is known. */
export function toolCalled(run: Run, span: Span, name: Part): Dict {
  return built(run, span, { name, description: opaque(span), input_schema: opaque(span) });
}
