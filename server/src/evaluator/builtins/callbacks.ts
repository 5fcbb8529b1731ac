import { truthOf } from "../flow/guards";
import { across } from "../flow/paths";
import { argumentAt, type Builtin, type Invocation, withArguments } from "../invocation";
import { forAnyItem, forEachItem, itemsToVisit, pickItem } from "../operations/iteration";
import { itemsIn } from "../operations/spreads";
import {
  anyOf,
  either,
  gapOf,
  type Item,
  isGapTerm,
  leavesOf,
  MISSING,
  mapLeaves,
  mayBeMissing,
  opaque,
  scalar,
  type Term,
  typed,
} from "../terms/terms";

/** In items: how many one callback tests one by one, and a list whose items it always does. */
const MAX_TESTED = 1000;
const SHORT_LIST = 64;

export const CALLBACK_OPERATIONS = {
  map: (list, call) => call.run.derivedList(call.span, mapItems(list, call)),
  flatMap(list, call) {
    const { run, span } = call;
    const flatten = (term: Term): Item[] => (term.kind === "object" ? [{ term }] : itemsIn(run, term, span));
    const items = mapItems(list, call).flatMap(({ term }) => {
      if (!mayBeMissing(term)) return flatten(term);
      const results = isGapTerm(term) ? (term.samples ?? []) : [term];
      const terms = results.flatMap(leavesOf).flatMap((result) => flatten(result).map((item) => item.term));
      return [{ term: gapOf(span, terms, terms) }];
    });
    return run.derivedList(span, items);
  },
  filter: (list, call) => call.run.derivedList(call.span, filterItems(list, call)),
  find(list, call) {
    const { span } = call;
    const items = filterItems(list, call);
    const [first, second] = items;
    if (!first) return scalar(span, undefined);
    if (!second && !mayBeMissing(first.term)) return first.term;
    return pickItem(call.run, items, { which: 0, span });
  },
  some(list, call) {
    const items = filterItems(list, call);
    if (items.length === 0 || items.some((item) => !mayBeMissing(item.term)))
      return scalar(call.span, items.length > 0);
    return typed(call.span, "boolean", [list], { kind: "derived", parent: list });
  },
  forEach(list, call) {
    let index = 0;
    forEachItem(call.run, siteOf(call), list, (item) => {
      const isExact = item.kind !== "unknown" || !item.holds;
      return callBack(call, item, isExact ? scalar(call.span, index++) : opaque(call.span), list);
    });
    return scalar(call.span, undefined);
  },
  visit(list, call) {
    const { run, span, args } = call;
    const result = anyOf(span, [list, ...args.slice(1).map((item) => item.term)], { kind: "derived", parent: list });
    if (args[0])
      forAnyItem(run, siteOf(call), span, itemsToVisit(run, list), (item) => {
        const given = anyOf(span, [item, ...(result.holds ?? []).slice(1)]);
        result.holds?.push(
          run.interpreter.apply(argumentAt(call, 0), withArguments(call, [given, given, opaque(span)])),
        );
        return MISSING;
      });
    return result;
  },
} satisfies Record<string, Builtin>;

/** What tells this loop from the others. */
function siteOf(call: Invocation): object {
  const callback = argumentAt(call, 0);
  return callback.kind === "function" ? callback.node.body : call;
}

function callBack(call: Invocation, item: Term, index: Term, list: Term): Term {
  return call.run.interpreter.apply(argumentAt(call, 0), withArguments(call, [item, index, list]));
}

/** Acts on each item that is there, and for a gap on one that stands for all of its items. */
function visitItems(
  list: Term,
  call: Invocation,
  act: (item: Term, result: Term) => Term,
  actOnGap: (gap: Term, item: Term, result: Term) => Term,
): Item[] {
  const { run, span } = call;
  let isCounted = true;
  return itemsToVisit(run, list).flatMap((item, position) => {
    const index = isCounted ? scalar(span, position) : opaque(span);
    isCounted &&= !mayBeMissing(item.term);
    const term = across(run, span, item.term, (leaf) => {
      if (leaf === MISSING) return leaf;
      if (!isGapTerm(leaf)) return act(leaf, callBack(call, leaf, index, list));
      let outcome: Term = leaf;
      forAnyItem(run, siteOf(call), span, [{ term: leaf }], (each) => {
        outcome = actOnGap(leaf, each, callBack(call, each, opaque(span), list));
        return MISSING;
      });
      return outcome;
    });
    return term === MISSING ? [] : [term === item.term ? item : { term }];
  });
}

function mapItems(list: Term, call: Invocation): Item[] {
  const onGap = (gap: Term, item: Term, result: Term) => {
    const mapped = gapOf(call.span, [result], [result]);
    mapped.from = [gap, result];
    call.run.observer.mapping(mapped, gap, item, result);
    return mapped;
  };
  return visitItems(list, call, (_item, result) => result, onGap);
}

function filterItems(list: Term, call: Invocation): Item[] {
  const { run, span } = call;
  const keep = (item: Term, test: Term): Term =>
    mapLeaves(test, span, (leaf) => {
      const truth = truthOf(run, leaf);
      if (truth !== undefined) return truth ? item : MISSING;
      if (item.kind === "unknown") return gapOf(item, [item]);
      return either(item, { test: leaf, conditions: [leaf] }, [
        { term: item, standing: "doubtful" },
        { term: MISSING, standing: "doubtful" },
      ]);
    });
  const onGap = (gap: Term, item: Term, test: Term) => {
    const part = gapOf(span, [gap]);
    run.observer.selection(part, gap, { item, test });
    return part;
  };
  return visitItems(worthTesting(list, call), call, keep, onGap);
}

/** A table that is searched again and again becomes one gap, for which the test runs once. */
function worthTesting(list: Term, call: Invocation): Term {
  const { run, span } = call;
  const { testedItems } = run.progress;
  const before = testedItems.get(siteOf(call)) ?? 0;
  const items = itemsToVisit(run, list).map(({ term }) => term);
  testedItems.set(siteOf(call), before + items.length);
  return before > MAX_TESTED && items.length > SHORT_LIST
    ? run.derivedList(span, [{ term: gapOf(span, items) }])
    : list;
}
