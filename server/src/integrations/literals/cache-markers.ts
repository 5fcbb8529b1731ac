import type { Sign } from "../../evaluator/integration";
import type { ObjectNode } from "../../evaluator/syntax";
import { choiceAround, holderOf, literalAt, offerField } from "../common/literals";
import { entryNamed } from "../common/shapes";

/** Frameworks hand a marker on as it is written, wherever it stands. The usual one has nothing to be found. */
export const cacheMarker: Sign = {
  text: /cache_?[cC]ontrol["'\]]*\s*[:=]\s*\{(?!\s*["']?type["']?:\s*["']ephemeral["'](?: as const)?,?\s*\})\s*["']?(?:type|ttl)\b/,
  on: "object",
  kind: "literal",
  matches(place) {
    const type = entryNamed(place.node as ObjectNode, "type");
    // A schema may describe a parameter of this name.
    const isMarker = type?.kind === "constant" && !/^(string|object|boolean)$/.test(String(type.value));
    return isMarker && /^cache_?control$/i.test(holderOf(choiceAround(place)) ?? "");
  },
  read: (place, scope) => offerField(scope, "cache_control", literalAt(place, scope)),
};
