import { isSameList } from "../../common/grouping";
import { isSettled, mayHaveKey } from "../../references/expressions";
import { literalEndingAt } from "../../references/places";
import { covers, isGap, spanOf } from "../../values/access";
import { undecided } from "../../values/branches";
import { stepsFrom } from "../../values/path";
import type { ArrayValue, ObjectValue, Span, Value } from "../../values/value";
import { asImportersLeave } from "../changed-abroad";
import type { Usage } from "../usage";
import { type Site, valueSpanOf } from "./sites";

/** A spread of something that is not the same on every path. */
interface Spread extends Span {
  mayHave(key: string): boolean;
}

interface Context {
  sites: Site[];
  usage: Usage;
  /** For each choice that decides whether the sites are sent, the option that sends them. */
  picks: Map<object, number>;
}

/** Only a spread whose keys cannot be listed may have this one. */
const UNWRITTEN_KEY = "\0";

/**
 * What a request is on every path on which the sites' text is sent. All that a branch, a caller or another file may
 * decide becomes unknown, unless the sites lie inside it. The evaluator's own view is not enough here, as it sees only
 * the callers in one file.
 */
export function invariantOf(value: Value, sites: Site[], usage: Usage): Value {
  const picks = new Map<object, number>();
  const pick = (part: Value): void => {
    if (part.kind !== "alternatives") {
      for (const step of stepsFrom(part)) pick(step.value);
      return;
    }
    const [option, other] = part.options.filter((each) => holdsAll(each.value, sites));
    if (!option || other) return;
    picks.set(part.choice, part.options.indexOf(option));
    pick(option.value);
  };
  pick(value);
  return invariant(asImportersLeave(value, usage), true, { sites, usage, picks });
}

/** Whether a value has the text of each site somewhere in it. */
export function holdsAll(value: Value, sites: Site[]): boolean {
  return sites.length > 0 && sites.every((site) => timesIn(value, site) > 0);
}

/** How often one path sends a site's text, as when a function makes several of a request's tools. */
export function timesIn(value: Value, site: Site): number {
  const { span, action } = site;
  if (value.kind === "alternatives") return Math.max(...value.options.map((option) => timesIn(option.value, site)));
  if (value.kind !== "absent" && isInside(value, span) && (action !== "add" || value.end === span.end)) return 1;
  return stepsFrom(value).reduce((times, step) => times + timesIn(step.value, site), 0);
}

function invariantObject(object: ObjectValue, context: Context): Value {
  const { sites, usage } = context;
  const all = unsettledSpreadsIn(object, usage);
  // The spread that brings the sites in is then known to be that one literal.
  const bringsSites =
    all.length === 1 && object.properties.some((each) => !isInside(each, object) && holdsAll(each.value, sites));
  const spreads = bringsSites ? [] : all;
  const properties = object.properties.flatMap((property) => {
    const isSure = spreads.every(
      ({ end, mayHave }) => (isInside(property, object) && property.start >= end) || !mayHave(property.key),
    );
    const value = invariant(property.value, isSure && isSettledAt(valueSpanOf(property), usage), context);
    if (value.kind === "absent") return [];
    return value === property.value
      ? property
      : { ...property, value, varies: property.value.kind === "alternatives" || undefined };
  });
  const open = object.open || spreads.some(({ mayHave }) => mayHave(UNWRITTEN_KEY));
  return isSameList(properties, object.properties) && open === object.open ? object : { ...object, properties, open };
}

function invariantArray(array: ArrayValue, context: Context): Value {
  const { sites, usage } = context;
  const spreads = unsettledSpreadsIn(array, usage);
  const isSpread = (item: Value): boolean => {
    const written = item.slot ?? item;
    return spreads.length > 0 && (!isInside(written, array) || spreads.some((spread) => isInside(written, spread)));
  };
  // With a gap, the evaluator does not claim to know all that is spread, and shows only what any round adds.
  const gaps = array.items.filter((item) => isGap(item) && isSpread(item)).length;
  const isOpen = gaps >= spreads.length;
  const items = array.items
    .flatMap((item) => {
      if (!isSpread(item) || holdsAll(item, sites))
        return invariant(item, isSettledAt(item.slot ?? item, usage), context);
      return isOpen ? item : [];
    })
    .filter(({ kind }) => kind !== "absent");
  for (const spread of isOpen ? [] : spreads) {
    const next = items.findIndex((item) => !isSpread(item) && (item.slot ?? item).start > spread.start);
    items.splice(next < 0 ? items.length : next, 0, { kind: "unknown", gap: true, ...spanOf(spread) });
  }
  return isSameList(items, array.items) ? array : { ...array, items };
}

function invariant(value: Value, isSure: boolean, context: Context): Value {
  if (value.kind === "alternatives") {
    const option = value.options[context.picks.get(value.choice) ?? -1];
    return option ? invariant(option.value, true, context) : masked(value);
  }
  if (value.kind === "unknown" || value.kind === "absent") return value;
  if (!isSure && !holdsAll(value, context.sites)) return masked(value);
  if (value.kind === "object") return invariantObject(value, context);
  return value.kind === "array" ? invariantArray(value, context) : value;
}

function masked(value: Value): Value {
  const plain = value.kind === "alternatives" ? undecided(value) : value;
  return { kind: "unknown", ...spanOf(plain), slot: plain.slot, gap: plain.kind === "unknown" ? plain.gap : undefined };
}

function isSettledAt(span: Span, usage: Usage): boolean {
  const place = usage.placeAt(span);
  return !place || isSettled(place, usage.files);
}

function unsettledSpreadsIn({ source, end, derived }: ObjectValue | ArrayValue, usage: Usage): Spread[] {
  const program = derived ? undefined : usage.programOf(source);
  const literal = program && literalEndingAt(program, end);
  if (!program || !literal) return [];
  return (literal.kind === "object" ? literal.entries : literal.items).flatMap((node) =>
    node.kind === "spread" && !isSettled({ program, node: node.value }, usage.files)
      ? {
          source,
          start: node.start,
          end: node.end,
          mayHave: (key: string) => mayHaveKey({ program, node }, key, usage.files),
        }
      : [],
  );
}

function isInside(inner: Span, outer: Span): boolean {
  return inner.source.uri === outer.source.uri && covers(outer, inner);
}
