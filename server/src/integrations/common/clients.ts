import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { dottedNameOf, keyOf, libraryOf, originOf } from "../../evaluator/terms/origins";
import { contentsOf, walk } from "../../evaluator/terms/provenance";
import { isNullish, type Opaque, opaque, type Term } from "../../evaluator/terms/terms";
import { ABSENT, UNKNOWN } from "../../values/access";
import type { Platform } from "../../values/reading";
import type { Value } from "../../values/value";
import { keptCall } from "./options";
import { snapshot } from "./snapshot";

/** How a client object was made. */
export interface Client {
  /** The dotted name of its class or factory, where that is imported. */
  maker: string | undefined;
  library: string | undefined;
  /** The options that it was given, the latest first. */
  options: (Term | undefined)[];
}

const COPYING_METHODS = new Set(["withOptions", "with_options", "copy"]);

/** A call that makes a client of one of the packages, which leaves its options as they are. */
export function makeClient(callee: Opaque, call: Invocation, packages: RegExp): Term | undefined {
  if (!packages.test(libraryOf(callee) ?? "")) return undefined;
  if (dottedNameOf(callee) === undefined && !COPYING_METHODS.has(keyOf(callee) ?? "")) return undefined;
  return keptCall(callee, call);
}

export function clientOf(term: Term, depth = 0): Client | undefined {
  if (term.kind !== "unknown" || depth > 8) return undefined;
  const made = originOf(term, "call");
  if (!made) {
    const leaves: Term[] = [];
    walk([term], (each) => {
      if (each.kind === "alternatives" || (each.kind === "unknown" && !originOf(each, "call") && each.holds))
        return contentsOf(each);
      if (!isNullish(each)) leaves.push(each);
      return undefined;
    });
    const [first] = leaves;
    const isOne = first && first !== term && leaves.every(({ start }) => start === first.start);
    return isOne ? clientOf(first, depth + 1) : undefined;
  }
  const { callee, args, keywords } = made;
  if (callee.kind !== "unknown") return undefined;
  const options = keywords ?? args[0];
  const method = originOf(callee, "member");
  if (method && COPYING_METHODS.has(method.key ?? "")) {
    const original = clientOf(method.parent, depth + 1);
    return original && { ...original, options: [options, ...original.options] };
  }
  return { maker: dottedNameOf(callee), library: libraryOf(callee), options: [options] };
}

/** An option under any of its spellings: absent when it is surely not set, unknown when the client is hidden. */
export function optionOf(run: Run, options: (Term | undefined)[] | undefined, ...keys: string[]): Value {
  if (!options) return UNKNOWN;
  for (const each of options) {
    if (!each || isNullish(each)) continue;
    if (each.kind !== "object") return snapshot(run, opaque(each, [each]));
    const term = keys.map((key) => each.content.entries.get(key)?.term).find((found) => found && !isNullish(found));
    if (term) return snapshot(run, term);
    if (each.content.rest) return snapshot(run, each.content.rest);
  }
  return ABSENT;
}

/** The cloud platform that the name of its class tells. */
export function platformOf({ maker = "" }: Client): Platform | undefined {
  if (/bedrock|mantle/i.test(maker)) return "bedrock";
  if (/vertex/i.test(maker)) return "vertex";
  return /foundry/i.test(maker) ? "foundry" : undefined;
}
