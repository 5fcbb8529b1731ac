import type { Property, Value } from "./value";

/** One step down from a container: through a property, or to the item at an index. */
export interface Step {
  key: string | number;
  property?: Property;
  value: Value;
}

/** The steps from the root to the first property or value that matches. */
export function pathTo(root: Value, matches: (node: Value | Property) => boolean): Step[] | undefined {
  if (matches(root)) return [];
  for (const step of stepsFrom(root)) {
    const rest = step.property && matches(step.property) ? [] : pathTo(step.value, matches);
    if (rest) return [step, ...rest];
  }
  return undefined;
}

export function stepsFrom(value: Value): Step[] {
  if (value.kind === "array") return value.items.map((item, key) => ({ key, value: item }));
  if (value.kind !== "object") return [];
  return value.properties.map((property) => ({ key: property.key, property, value: property.value }));
}
