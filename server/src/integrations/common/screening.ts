import { perObject } from "../../common/lazy";
import { dottedNameOf, keyOf, originOf, parentOf } from "../../evaluator/terms/origins";
import { contentsOf, readsOf, walk } from "../../evaluator/terms/provenance";
import {
  type Choice,
  type Either,
  fieldOf,
  isPlaceholder,
  isScalar,
  leavesOf,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import type { Screening } from "../../values/value";

/** What a function that tells good texts from bad ones is called. */
const VALIDATOR = /^(test|exec|match|fullmatch|search)$|valid|legal|safe|compatible|conform/i;

const SDK_VERSION = /^(anthropic\.|@anthropic-ai\/sdk).*version/i;

/** Whether a condition asks for the SDK's version, or asks unseen code about an id that it spells out. */
export function isFixedOutside(condition: Term): boolean {
  return (
    asksForRelease(condition) ||
    [...readsOf(condition)].some((read) => "kind" in read && isGiven(read, /claude-\w+-\d/))
  );
}

/** Whether a condition reads the SDK's version, or tests what its module has. */
export const asksForRelease = perObject((condition: Term): boolean => {
  const reads = [...readsOf(condition)].filter((read) => "kind" in read);
  // A version is often compared as a list of its numbers.
  const numbers = reads.flatMap((read) => (read.kind === "array" ? read.content.slice(0, 1) : []));
  return [...reads, ...numbers.flatMap(({ term }) => [...readsOf(term)].filter((read) => "kind" in read))].some(
    tellsRelease,
  );
});

/** Whether a condition judges the text by its spelling, and so is most likely there to keep a bad one out. */
export function isVetted(text: Term, conditions: Term[]): boolean {
  return conditions.map(readsOf).some((reads) => reads.has(text) && [...reads].some((read) => judges(read, text)));
}

/** Which parts of the value the conditions look at. */
export function screeningOf(value: Term, conditions: Term[]): Screening | undefined {
  const reads = conditions.map(readsOf);
  const name = fieldOf(value, "name");
  let screening: Screening | undefined;
  walk(reads.length > 0 ? [value] : [], (part) => {
    if (screening !== "other" && reads.some((each) => each.has(part))) screening = part === name ? "name" : "other";
    return screening === "other" ? undefined : contentsOf(part);
  });
  return screening;
}

/** The `[]` of `saved ? parse(saved) : []` only keeps the code from failing, and says nothing about what is sent. */
export function isEmptyFallback(option: Term, among: Either): boolean {
  if ((option.kind !== "array" && option.kind !== "object") || !isPlaceholder(option)) return false;
  return leavesOf(among).some((leaf) => leaf.kind === "unknown");
}

function judges(read: Term | Choice, text: Term): boolean {
  if (!("kind" in read) || read.kind !== "unknown") return false;
  const call = originOf(read, "call");
  if (parentOf(call?.callee ?? read) === text) return (call?.args ?? read.from).every(isScalar);
  const callee = call?.callee;
  return callee !== undefined && VALIDATOR.test(keyOf(callee) ?? originOf(callee, "global")?.name ?? "");
}

/** Whether it is the result of a call with such a text. */
function isGiven(result: Term, text: RegExp): boolean {
  return originOf(result, "call")?.args.some((arg) => text.test(textOf(arg) ?? "")) === true;
}

function tellsRelease(term: Term): boolean {
  const call = originOf(term, "call");
  if (call) return /version|distribution/i.test(dottedNameOf(call.callee) ?? "") && isGiven(term, /^anthropic$/);
  const inspected = originOf(term, "derived")?.parent;
  return inspected ? dottedNameOf(inspected) === "anthropic" : SDK_VERSION.test(dottedNameOf(term) ?? "");
}
