import { libraryNamed, reaches } from "../../catalog/libraries";
import type { Invocation } from "../../evaluator/invocation";
import { inputsOf, resultOf } from "../../evaluator/invocation";
import { expose } from "../../evaluator/operations/escape";
import { spreadFields } from "../../evaluator/operations/spreads";
import type { Run } from "../../evaluator/run";
import { dottedNameOf, keyOf, originOf, parentOf } from "../../evaluator/terms/origins";
import {
  type Dict,
  type Entry,
  entryAt,
  isNullish,
  MISSING,
  mapLeaves,
  noFields,
  type Opaque,
  opaque,
  type Term,
} from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { entryIn } from "./building";
import { isPython } from "./terms";

/** The call that made an unknown. */
export interface Making {
  callee: Term;
  /** The callee's dotted name, or "" for one that is not imported. */
  name: string;
  /** For a method: its name and its receiver. */
  method: string | undefined;
  owner: Term | undefined;
  args: Term[];
  keywords: Dict | undefined;
}

export function makingOf(term: Term | undefined): Making | undefined {
  const made = originOf(term, "call");
  if (!made) return undefined;
  const { callee, args, keywords } = made;
  return { callee, name: dottedNameOf(callee) ?? "", method: keyOf(callee), owner: parentOf(callee), args, keywords };
}

/** Whether the program has assigned to a field of a framework's object since it was made. */
export function isReassigned(term: Term): boolean {
  return term.kind === "unknown" && [...(term.members?.values() ?? [])].some(({ holds }) => holds !== undefined);
}

/** A call that leaves its arguments as they are, so that a later request can read them from its result. */
export function keptCall(callee: Opaque, call: Invocation): Opaque {
  for (const term of inputsOf(call)) expose(call.run, term);
  return resultOf(callee, call);
}

/** One object for several, of which later ones win. */
export function merged(run: Run, span: Span, layers: (Term | undefined)[]): Dict {
  const fields = layers.reduce((all, layer) => (layer ? spreadFields(run, all, layer, span) : all), noFields());
  return run.derivedDict(span, fields);
}

/** A call's arguments by name: first the positional ones, then an object of options or the keywords. */
export function argumentsOf(run: Run, span: Span, { args, keywords }: Making, positional: string[] = []): Dict {
  const options = merged(run, span, [isPython(run) ? keywords : args[positional.length]]);
  for (const [index, name] of positional.entries()) {
    const term = args[index];
    if (term) options.content.entries.set(name, entryAt(term, term));
  }
  return options;
}

/** The author's entry, converted on each path on which it is set. */
export function settingIn(
  options: Term | undefined,
  keys: string | string[],
  convert: (leaf: Term) => Term = (leaf) => leaf,
): Entry | undefined {
  const entry = entryIn(options, keys, (term) =>
    mapLeaves(term, term, (leaf) => (isNullish(leaf) ? MISSING : convert(leaf))),
  );
  return entry?.term === MISSING ? undefined : entry;
}

/** A setting that is sent as it stands only when it is a text. */
export function textIn(options: Term | undefined, keys: string[]): Entry | undefined {
  return settingIn(options, keys, (term) => (term.kind === "string" || term.kind === "unknown" ? term : opaque(term)));
}

/** Whether the project's release of a library has something that its data lists. Undefined when that is not known. */
export function releaseHas({ question, main }: Run, id: string, feature: string): boolean | undefined {
  const { registry, package: name = "", since } = libraryNamed(id);
  return reaches(question.packageVersion(registry, name, main.source.uri), since?.[feature] ?? []);
}
