import { get, spanOf } from "../../values/access";
import type { Call, Candidate } from "../../values/reading";
import type { Property, Value } from "../../values/value";

export function candidateFor(body: Value, call: Call): Candidate {
  if (call.endpoint === "batch") return { role: "batch", value: get(body, "requests"), call };
  return { role: "request", value: body, call };
}

/** The one header, if any, that several lists of betas make. */
export function betaHeader(lists: Property[]): Property[] {
  const [first, second] = lists;
  if (!first) return [];
  const names = lists.map(({ value }) => (value.kind === "string" ? value.value : undefined));
  const joined: Value = names.includes(undefined)
    ? { kind: "unknown", type: "string", ...spanOf(first.value) }
    : { kind: "string", ...spanOf(first.value), value: names.join(","), derived: true };
  return [{ ...first, key: "anthropic-beta", value: second ? joined : first.value }];
}
