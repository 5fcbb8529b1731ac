import { isGap, isKnown } from "../../values/access";
import type { AlternativesValue, Option, ScalarValue, Value } from "../../values/value";

/** The index of the option that a test takes unless the user picks another. */
export function usualOption({ options }: AlternativesValue): number {
  const ranks = options.map(rankOf);
  return ranks.indexOf(Math.min(...ranks));
}

/** Plain values of which one comes from outside, as in `process.env.X ?? 4096`. One field serves them all. */
export function isDefaulted(value: Value): boolean {
  const leaves = leavesOf(value).map((option) => option.value);
  const isOutside = (leaf: Value): boolean => leaf.kind === "unknown" && !leaf.parts;
  const isPlain = (leaf: Value): boolean => isOutside(leaf) || leaf.kind === "absent" || "value" in leaf;
  return leaves.some(isOutside) && leaves.every(isPlain);
}

export function usualValue(value: Value): ScalarValue | undefined {
  const known = leavesOf(value).filter((leaf) => "value" in leaf.value && leaf.value.kind !== "null");
  return known.sort((first, second) => rankOf(first) - rankOf(second))[0]?.value as ScalarValue | undefined;
}

export function usualText(value: Value): string | undefined {
  return usualValue(value)?.value?.toString();
}

/** The lowest is offered first: something to send before nothing, and what is written before what must be typed. */
function rankOf({ value, standing }: Option): number {
  if (value.kind === "alternatives") return Math.min(...value.options.map(rankOf));
  if (value.kind === "unknown") return value.parts ? 1 : 3;
  const isNothing = !isKnown(value) || value.kind === "null" || (value.kind === "array" && value.items.every(isGap));
  return isNothing ? 2 : standing === "default" ? 0 : 1;
}

function leavesOf(value: Value, standing: Option["standing"] = "firm"): Option[] {
  if (value.kind !== "alternatives") return [{ value, standing }];
  return value.options.flatMap((option) =>
    leavesOf(option.value, option.standing === "firm" ? standing : option.standing),
  );
}
