import { isDeepStrictEqual } from "node:util";
import type { Analysis } from "../../check/analysis";
import { distinctBy } from "../../common/grouping";
import { RULES } from "../../rules";
import { type Finding, underlined } from "../../rules/finding";
import { undecided } from "../../values/branches";
import { fromJson } from "../../values/from-json";
import { toJson } from "../../values/json";
import { pathTo, stepsFrom } from "../../values/path";
import { placeKey } from "../../values/places";
import type { JsonObject, ObjectValue, Property, Span, Value } from "../../values/value";
import { type Candidate, candidatesAt, candidatesOf } from "./candidates";
import { derive, withFields } from "./derive";
import { type Beyond, followMention, followPath, heldBy } from "./error-path";
import { apiMessageIn } from "./logged-error";

/** An error of the API's, at the text that caused it. */
export interface Refusal {
  candidate: Candidate;
  message: string;
  underline: Span;
  /** An edit in here may have mended it. */
  cause: Span;
  /** Why the place is only near the cause. Such a place is shown, but gets no finding. */
  doubt?: string;
}

/**
 * Places the refusal of `sent`, which began as `written`. Undefined when the cause is not in the source: it lies in
 * the account or a later turn, or has been edited since.
 */
export function placeRefusal(
  candidate: Candidate,
  written: Value,
  sent: JsonObject,
  message: string,
): Refusal | undefined {
  const root = fromJson(sent);
  const reach = followPath(root, message) ?? followMention(root, message);
  if (reach ? reach.beyond : !RULES.some((rule) => knowsWords(rule, message))) return undefined;
  const named = reach?.node ?? root;
  const keys = (pathTo(root, (node) => node === named) ?? []).map(({ key }) => key);
  const node = keys.reduce<Value | Property | undefined>((outer, key) => outer && childOf(outer, key), written);
  if (!node || !isDeepStrictEqual(toJson(heldBy(node)), toJson(heldBy(named)))) return undefined;
  return refusalAt(candidate, node, message);
}

/** The places that an error from a log fits best. The request at the offset wins a tie. */
export function placeLoggedError(analysis: Analysis, offset: number, log: string): Refusal[] {
  const message = apiMessageIn(log);
  const foreseen = analysis.findings().filter(({ rule, level }) => level !== "hint" && knowsWords(rule, message));
  const fits = [...candidatesOf(analysis, "request"), ...loneLists(analysis)].flatMap((candidate) => {
    const root = undecided(candidate.value);
    const finding = foreseen.find(({ request }) => request?.subject === candidate.subject);
    const reach = followPath(root, message) ?? (finding ? undefined : followMention(root, message));
    const at = reach?.node ?? finding?.fault.at;
    // A finding of our own with the same words is better evidence than any path.
    const fit = (reach?.depth ?? 0) + (finding ? 100 : 0) + (candidate.subject.role === "request" ? 0.5 : 0);
    if (!at) return [];
    if (!reach?.beyond) return [{ fit, refusal: refusalAt(candidate, at, message) }];
    const { builtBy } = reach.beyond;
    const refusal = { ...refusalAt(candidate, builtBy ?? at, message), doubt: doubtOf(reach.beyond) };
    // A list that grows may be the one that is meant, and one that is too short is not.
    return [{ fit: builtBy ? fit + 0.25 : fit, refusal }];
  });
  const bestFit = fits.reduce((best, { fit }) => Math.max(best, fit), 0);
  const best = fits.filter(({ fit }) => fit === bestFit).map(({ refusal }) => refusal);
  const nearby = new Set(candidatesAt(analysis, offset, "request").map(({ subject }) => subject));
  const near = best.filter(({ candidate }) => nearby.has(candidate.subject));
  return distinctBy(near.length > 0 ? near : best, ({ cause }) => placeKey(cause));
}

function doubtOf({ path, builtBy }: Beyond): string {
  return builtBy
    ? `The program builds ${path} as it runs, so the source does not spell it. This is where the list gets such items.`
    : `This request has no ${path}. The error may come from another request, or from an older version of this one.`;
}

/** Lists of tools or messages, as the requests that they would be part of. They rank after the real ones. */
function loneLists({ subjects }: Analysis): Candidate[] {
  return subjects.flatMap((subject, index) => {
    const { role, value: list } = subject;
    if (role !== "tools" && role !== "messages") return [];
    const value = withFields(derive({}, list) as ObjectValue, { [role]: list });
    return [{ kind: "request", index: -1 - index, among: 0, subject, value, anchor: underlined(list) }];
  });
}

function knowsWords({ apiErrors = [] }: Finding["rule"], message: string): boolean {
  return apiErrors.some((words) => message.includes(words));
}

function childOf(outer: Value | Property, key: string | number): Value | Property | undefined {
  const step = stepsFrom(heldBy(outer)).find((each) => each.key === key);
  return step?.property ?? step?.value;
}

/** A property's value may be defined far from its key, as a constant or an import. The cause is then over there. */
function refusalAt(candidate: Candidate, at: Value | Property | Span, message: string): Refusal {
  const value = "kind" in at && at.kind === "property" ? at.value : undefined;
  const isApart = value?.slot !== undefined && value.kind !== "unknown";
  const cause = isApart ? value : at;
  const isScalar = value !== undefined && "value" in value && !value.derived;
  return { candidate, message, underline: underlined(isScalar ? value : cause), cause };
}
