import { narrow } from "../../evaluator/flow/guards";
import type { Run } from "../../evaluator/run";
import { originOf, parentOf } from "../../evaluator/terms/origins";
import { contentsOf, isSuspect, readsOf, walk } from "../../evaluator/terms/provenance";
import {
  type Choice,
  type Dict,
  type Either,
  fieldOf,
  gapOf,
  isGapTerm,
  isWiped,
  type List,
  leavesOf,
  MISSING,
  mapLeaves,
  type Opaque,
  opaque,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { contains, isGap, spanOf } from "../../values/access";
import { LimitError, MAX_DEPTH, tooDeep } from "../../values/limits";
import { placeKey } from "../../values/places";
import type {
  AlternativesValue,
  ArrayValue,
  ObjectValue,
  Option,
  Property,
  Span,
  UnknownValue,
  Value,
} from "../../values/value";
import { unsentPartOf } from "./histories";
import { isEmptyFallback, isFixedOutside, isVetted, screeningOf } from "./screening";

/** The SDK's tools and formats carry these as functions, which JSON leaves out. */
const FUNCTION_KEYS = new Set(["run", "parse", "close", "to_dict", "call"]);
const SPARE_VALUES = 200_000;

export interface SnapshotOptions {
  /** It is being sent, so what it holds needs no check of its own. */
  sent?: boolean;
  /** It stands for an item of any round of a loop, and other rounds may have changed it. */
  sample?: boolean;
}

/** Freezes a term as it stands now. */
export function snapshot(run: Run, term: Term, options: SnapshotOptions = {}): Value {
  return new Snapshot(run, options).freeze(term, undefined);
}

/** The objects that some run puts into a gap of the list. */
export function samplesIn(list: Term): Dict[] {
  const found = new Map<string, Dict>();
  const gaps: Term[] = [];
  walk([list], (term) => {
    if (isGapTerm(term)) gaps.push(term);
    if (term.kind === "unknown") return term.gap ? undefined : sourcesOf(term);
    return term.kind === "object" ? undefined : contentsOf(term);
  });
  walk(gaps, (term) => {
    if (term.kind === "object") found.set(placeKey(term), term);
    if (term.kind !== "unknown") return term.kind === "object" ? undefined : contentsOf(term);
    if (!term.gap) return sourcesOf(term);
    return term.origin?.kind === "spread" ? [term.origin.list] : term.samples;
  });
  return [...found.values()];
}

/** Where an unknown list gets its items. What a member or a result holds may be only near it. */
function sourcesOf(list: Opaque): Term[] {
  const { holds = [], added } = list;
  const lists = holds.filter((term) => term.kind === "array" || (term.kind === "unknown" && !term.gap));
  return [...(added ? [added] : []), ...(parentOf(list) || originOf(list, "call") ? [] : lists)];
}

/** Code may change it through an alias that is not followed. A cache marker is too common a change to count. */
export function isAltered({ usage }: Run, literal: Span): boolean {
  return [...(usage.altered.of(literal) ?? [])].some((key) => key !== "cache_control");
}

function isTextPiece(term: Term): boolean {
  return term.kind === "string" || term.kind === "number" || (term.kind === "unknown" && !originOf(term, "text"));
}

class Snapshot {
  private readonly open = new Set<Term>();
  /** The suspect conditions of the choices around the term being frozen. */
  private screens: Term[] = [];
  private budget: number;

  constructor(
    private readonly run: Run,
    private readonly options: SnapshotOptions,
  ) {
    this.budget = SPARE_VALUES + run.main.source.text.length;
  }

  freeze(found: Term, key: string | undefined): Value {
    if (--this.budget < 0) throw new LimitError("A value in this file grows too large when its names are written out.");
    const term = narrow(this.run, found);
    if (term.kind === "alternatives") return this.alternativesOf(term, key);
    if (term.kind === "unknown") return this.unknownOf(term);
    if (term.kind === "function") return { kind: "absent", ...spanOf(term) };
    if (term.kind === "string" && this.screens.length > 0 && isVetted(term, this.screens))
      return { kind: "unknown", type: "string", ...spanOf(term) };
    if (term.kind === "string" && key === "model" && this.options.sent) this.run.usage.taken.add(term, true);
    if (term.kind !== "object" && term.kind !== "array") return term;
    const isData = term.kind === "array" || !(term.instance || term.blueprint || fieldOf(term, "toJSON"));
    if (!isData || this.open.has(term) || (this.options.sample && isAltered(this.run, term)))
      return { kind: "unknown", ...spanOf(term) };
    if (this.open.size >= MAX_DEPTH) throw tooDeep();
    if (this.options.sent && !isWiped(term)) this.run.usage.taken.add(term, true);
    this.open.add(term);
    const value = term.kind === "object" ? this.objectOf(term) : this.arrayOf(term, key);
    this.open.delete(term);
    if (term.derived) value.derived = true;
    return value;
  }

  private objectOf(dict: Dict): ObjectValue {
    const { entries, rest } = dict.content;
    const properties: Property[] = [];
    for (const [key, { source, start, end, keyEnd, valueStart, term }] of entries) {
      if (term.kind === "unknown" && FUNCTION_KEYS.has(key) && isToolOrFormat(dict)) continue;
      const value = placed(this.freeze(term, key), { source, start: valueStart, end });
      if (value.kind !== "absent")
        properties.push({ kind: "property", source, start, end, key, keyEnd, valueStart, value });
    }
    return {
      kind: "object",
      source: dict.source,
      start: dict.start,
      end: dict.end,
      properties,
      open: rest !== undefined,
    };
  }

  private arrayOf(list: List, key: string | undefined): ArrayValue {
    const items: Value[] = [];
    for (const { term, slot } of key === "messages" && this.options.sent
      ? unsentPartOf(this.run, list)
      : list.content) {
      const value = this.freeze(mapLeaves(term, term, asItem), undefined);
      const last = items.at(-1);
      if (last && isGap(last) && isGap(value) && last.start === value.start) continue;
      if (value.kind !== "absent") items.push(slot ? placed(value, slot) : value);
      if ((key === "content" || key === "requests") && isGapTerm(term))
        items.push(...this.samplesOf(term, items.at(-1) ?? value));
    }
    return { kind: "array", source: list.source, start: list.start, end: list.end, items };
  }

  /** Shows a gap's blocks, or a batch's entries, one at a time, with the gap on both sides. */
  private samplesOf(gap: Opaque, value: Value): Value[] {
    const samples = samplesIn(gap).filter((sample) => !this.open.has(sample));
    if (samples.length === 0) return [];
    const inner = new Snapshot(this.run, { ...this.options, sample: true });
    for (const each of this.open) inner.open.add(each);
    // Which of several kinds of block is there may go with the message's role in a way that we do not see.
    const isOneKind = new Set(samples.map((sample) => textOf(fieldOf(sample, "type")))).size === 1;
    const standing = isOneKind ? "firm" : "doubtful";
    const options = samples.map((sample): Option => ({ value: inner.freeze(sample, undefined), standing }));
    options.push({ value: { kind: "absent", ...spanOf(gap) }, standing: "doubtful" });
    return [{ kind: "alternatives", ...spanOf(gap), derived: true, choice: {}, options }, value];
  }

  private alternativesOf(term: Either, key: string | undefined): AlternativesValue {
    const { choice } = term;
    const { screens } = this;
    const suspects = choice.conditions.filter(isSuspect);
    const isFixed = choice.conditions.some(isFixedOutside);
    const mayNeverRun = isFixed || suspects.length > 0;
    if (mayNeverRun) this.screens = [...screens, ...suspects];
    const options = term.options.map(({ term: option, standing }): Option => {
      const value = this.freeze(isEmptyFallback(option, term) ? opaque(option) : option, key);
      if (!mayNeverRun) return { value, standing };
      const screened = isFixed ? "other" : screeningOf(option, suspects);
      return { value, standing: standing === "firm" ? "doubtful" : standing, screened };
    });
    this.screens = screens;
    return {
      kind: "alternatives",
      ...spanOf(term.start < term.end ? term : (options[0]?.value ?? term)),
      choice,
      ...(this.run.question.forSending && choice.conditions[0] && { condition: spanOf(choice.conditions[0]) }),
      options,
      restsOn: (other) => choice.conditions.some((condition) => readsOf(condition).has(other as Choice)),
    };
  }

  private unknownOf(term: Opaque): UnknownValue {
    const value: UnknownValue = { kind: "unknown", source: term.source, start: term.start, end: term.end };
    if (term.type) value.type = term.type;
    if (term.gap) value.gap = true;
    if (originOf(term, "text")) value.parts = this.partsOf(term);
    return value;
  }

  /** The pieces of a string, unless they are too many to be of use. */
  private partsOf(text: Opaque): Value[] | undefined {
    const parts: Value[] = [];
    const pending: { part: Term; slot?: Span }[] = [{ part: text }];
    for (let next = pending.pop(), steps = 0; next; next = pending.pop()) {
      if (++steps > 200) return undefined;
      const { part, slot } = next;
      const joined = originOf(part, "text");
      if (joined)
        pending.push(...joined.parts.map((each, index) => ({ part: each, slot: joined.slots?.[index] })).reverse());
      else if (part.kind === "alternatives" && leavesOf(part).every(isTextPiece))
        parts.push({ ...this.freeze(part, undefined), slot });
      else if (part.kind === "string" || part.kind === "number") parts.push(part);
      else parts.push({ kind: "unknown", ...spanOf(part), slot });
    }
    return parts;
  }
}

/** JSON turns these into null, but a list that holds them is nearly always filtered by code that we missed. */
function asItem(term: Term): Term {
  return term !== MISSING && (term.kind === "absent" || term.kind === "function") ? gapOf(term) : term;
}

function placed(value: Value, slot: Span): Value {
  return contains(slot, value) && (value.kind !== "object" || slot.start === value.start || isWrapped(value, slot))
    ? value
    : { ...value, slot };
}

/** Only parentheses or a cast stand before it, and no call. */
function isWrapped(value: Span, slot: Span): boolean {
  return /^[\s(]*(<.*>)?[\s(]*$/s.test(slot.source.text.slice(slot.start, value.start));
}

function isToolOrFormat(dict: Dict): boolean {
  return fieldOf(dict, "input_schema") !== undefined || textOf(fieldOf(dict, "type")) !== undefined;
}
