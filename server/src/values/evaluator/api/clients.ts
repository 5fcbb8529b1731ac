import { ABSENT, spanOf, UNKNOWN } from "../../access";
import type { Value } from "../../value";
import type { Run } from "../run";
import { snapshot } from "../snapshot";
import { isNullish, type Opaque, type Term } from "../terms";

/** How a client object was made. */
export interface Client {
  /** The dotted name of its class or factory, where that is imported. */
  maker: string | undefined;
  library: string | undefined;
  /** The options that it was given, the latest first. */
  options: (Term | undefined)[];
}

const COPYING_METHODS = new Set(["withOptions", "with_options", "copy"]);

/** The names from the last call result or variable on: `beta`, `messages`, `create`. */
export function chainOf(callee: Opaque): { root: Term; keys: string[] } {
  const keys: string[] = [];
  let root: Term = callee;
  while (root.kind === "unknown" && root.parent && root.key !== undefined) {
    keys.unshift(root.key);
    root = root.parent;
  }
  return { root, keys };
}

export function clientOf(term: Term, depth = 0): Client | undefined {
  if (term.kind !== "unknown" || depth > 8) return undefined;
  if (!term.result) {
    const [only, other] = (term.holds ?? []).filter((held) => !isNullish(held));
    return only && (!other || other.start === only.start) ? clientOf(only, depth + 1) : undefined;
  }
  const { callee, args, keywords } = term.result;
  if (callee.kind !== "unknown") return undefined;
  const options = keywords ?? args[0];
  if (callee.parent && COPYING_METHODS.has(callee.key ?? "")) {
    const original = clientOf(callee.parent, depth + 1);
    return original && { ...original, options: [options, ...original.options] };
  }
  return { maker: callee.name, library: callee.library, options: [options] };
}

/** An option under any of its spellings: absent when it is surely not set, unknown when the client is hidden. */
export function optionOf(run: Run, options: (Term | undefined)[] | undefined, ...keys: string[]): Value {
  if (!options) return UNKNOWN;
  for (const each of options) {
    if (!each || isNullish(each)) continue;
    if (each.kind !== "object") return snapshot(run, { kind: "unknown", ...spanOf(each), from: [each] });
    const term = keys.map((key) => each.content.entries.get(key)?.term).find((found) => found && !isNullish(found));
    if (term) return snapshot(run, term);
    if (each.content.rest) return snapshot(run, each.content.rest);
  }
  return ABSENT;
}
