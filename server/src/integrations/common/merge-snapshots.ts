import { isSameList } from "../../common/grouping";
import { get, spanOf } from "../../values/access";
import type { ObjectValue, Property, Value } from "../../values/value";

const MAX_MERGED = 16;

/** One value for a call that is reached several times. Only the parts that differ become alternatives. */
export function mergeSnapshots(all: Value[]): Value {
  const values = all.slice(0, MAX_MERGED);
  const distinct = values.filter((value, index) => values.findIndex((other) => isAlike(value, other)) === index);
  return merge(distinct, {});
}

export function isAlike(first: Value, second: Value): boolean {
  if (first === second) return true;
  if (first.kind === "object" && second.kind === "object")
    return (
      first.open === second.open &&
      isSameList(first.properties, second.properties, (a, b) => a.key === b.key && isAlike(a.value, b.value))
    );
  if (first.kind === "array" && second.kind === "array") return isSameList(first.items, second.items, isAlike);
  if (first.kind === "alternatives" && second.kind === "alternatives")
    return isSameList(first.options, second.options, (a, b) => a.standing === b.standing && isAlike(a.value, b.value));
  if (first.kind === "unknown" && second.kind === "unknown")
    return first.type === second.type && first.gap === second.gap;
  return first.kind === second.kind && (!("value" in first && "value" in second) || first.value === second.value);
}

function merge(values: Value[], choice: object): Value {
  const [first] = values as [Value, ...Value[]];
  if (values.every((value) => isAlike(value, first))) return first;
  const isOneLiteral = values.every(
    ({ kind, source, start }) => kind === first.kind && source === first.source && start === first.start,
  );
  if (isOneLiteral && first.kind === "object") return mergeObjects(values as ObjectValue[], first, choice);
  const lists = values.map((value) => (value.kind === "array" ? value.items : []));
  if (isOneLiteral && first.kind === "array" && lists.every((items) => items.length === first.items.length)) {
    const items = first.items.map((item, index) =>
      merge(
        lists.map((list) => list[index] ?? item),
        choice,
      ),
    );
    return { ...first, items };
  }
  const written = values.find((value) => value.kind !== "absent") ?? first;
  const options = values.map((value) => ({ value, standing: "firm" as const }));
  return { kind: "alternatives", ...spanOf(written.slot ?? written), choice, options };
}

function mergeObjects(objects: ObjectValue[], first: ObjectValue, choice: object): ObjectValue {
  const properties = new Map<string, Property>();
  for (const property of objects.flatMap((object) => object.properties)) {
    if (properties.has(property.key)) continue;
    const values = objects.map((object) => get(object, property.key));
    properties.set(property.key, { ...property, value: merge(values, choice) });
  }
  const merged = { ...first, properties: [...properties.values()], open: objects.some((object) => object.open) };
  // Where callers each bring a key of their own, an edit of this object would override it for all of them.
  const isShared = objects.some((object) =>
    object.properties.some(({ key, start }) => properties.get(key)?.start !== start),
  );
  return isShared ? { ...merged, derived: true } : merged;
}
