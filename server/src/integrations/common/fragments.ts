import { groupBy } from "../../common/grouping";
import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import { contentsOf } from "../../evaluator/terms/provenance";
import { fieldOf, isPlaceholder, isWiped, leavesOf, type Term, textOf } from "../../evaluator/terms/terms";
import { propertyOf, spanOf, stringAt, typeOf } from "../../values/access";
import { placeKey } from "../../values/places";
import type { Candidate, Role } from "../../values/reading";
import type { Property, Value } from "../../values/value";
import { record } from "./events";
import { isAlike } from "./merge-snapshots";
import { isAltered, samplesIn, snapshot } from "./snapshot";
import { objectAt, propertyAt, SDK_ONLY, withoutProperties } from "./wire";

/** A value that is meant for the API by its type or its shape, whether or not we see it sent. */
export interface Fragment {
  kind: "fragment";
  term: Term;
  type: FragmentType | undefined;
}

export interface FragmentType {
  role: Role | "block" | "blocks";
  /** Required fields may be left out. */
  partial?: boolean;
}

const MAX_PER_LITERAL = 128;
const BLANK_IN_BLOCK = ["id", "name", "tool_use_id", "text", "input"];
const ROLE_OF_BLOCK = new Map([
  ["tool_result", "user"],
  ["tool_use", "assistant"],
]);

/** Without a type, it counts only if it has the exact wire shape in the end. */
export function noteFragment({ run, program }: Scope, term: Term, type: FragmentType | undefined): void {
  if (program === run.main) record(run, { kind: "fragment", term, type });
}

/** The messages and tools that only loops add, each alone. */
export function samplesOf(run: Run, lists: { messages?: Term; tools?: Term }): Candidate[] {
  const offer = (list: Term | undefined, role: Role) =>
    (list ? samplesIn(list) : []).map((sample): Candidate => {
      return { value: snapshot(run, sample, { sent: true, sample: true }), role, inProgram: true };
    });
  return [...offer(lists.messages, "message"), ...offer(lists.tools, "tool")];
}

/** The fragments in their final state, but for those that were sent or made into something else. */
export function fragmentCandidates(run: Run, fragments: Fragment[]): Candidate[] {
  const breadth = ({ type }: Fragment) =>
    ["request", "messages", "tools", "message", "tool", "blocks", "block", undefined].indexOf(type?.role);
  const byLiteral = groupBy(
    fragments
      .toSorted((first, second) => breadth(first) - breadth(second))
      .flatMap(({ term, type }) => leavesOf(term).flatMap((leaf) => (isWiped(leaf) ? [] : { leaf, type }))),
    ({ leaf, type }) => [`${type?.role} ${placeKey(leaf)}`],
  );
  // One literal makes many values, as in a `map`, and taking the first must not hide the others.
  return [...byLiteral.values()].flatMap((made) =>
    made
      .filter(({ leaf }) => !isTaken(run, leaf))
      .slice(0, MAX_PER_LITERAL)
      .flatMap(({ leaf, type }) => candidatesFor(run, leaf, type))
      .filter(({ value }, index, all) => all.findIndex((other) => isRepeat(other.value, value)) === index),
  );
}

function isTaken({ main, usage }: Run, term: Term): boolean {
  return term.kind !== "unknown" && (term.source !== main.source || usage.taken.of(term) !== undefined);
}

function isRepeat(first: Value, second: Value): boolean {
  return first.start === second.start && isAlike(first, second);
}

function candidatesFor(run: Run, term: Term, type: FragmentType | undefined): Candidate[] {
  const isList = type?.role === "tools" || type?.role === "messages" || type?.role === "blocks";
  if (term.kind === "object" && (isList || isPlaceholder(term) || isConverted(run, term))) return [];
  if (term.kind !== "object" && !isList) return [];
  const isMessage = /^(message|block)/.test(type?.role ?? (fieldOf(term, "role") ? "message" : ""));
  const offer = (part: Term, sample = false) => snapshot(run, part, { sent: true, sample });
  // Applications keep transcripts of their own in the shape of messages, and convert them before sending.
  const mayChange = isMessage || undefined;
  if (!type) return isWireShaped(term) ? [{ value: offer(term, true), inProgram: true, mayChange }] : [];
  const { role, partial } = type;
  if (role === "block") return [messageAround(loosened(offer(term), partial))];
  if (role !== "tools" && role !== "messages" && role !== "blocks") {
    const value =
      role === "request" ? withoutBlanks(withoutProperties(offer(term), SDK_ONLY), ["messages"]) : offer(term);
    return [{ value: loosened(value, partial), role, inProgram: true }];
  }
  const single = { role: role === "tools" ? "tool" : role === "messages" ? "message" : "block", partial } as const;
  const items = term.kind === "array" ? contentsOf(term).flatMap(leavesOf) : [];
  const isWhole =
    term.kind === "array" && role !== "blocks" && !partial && ![term, ...items].some((part) => isConverted(run, part));
  const whole: Candidate[] = isWhole ? [{ value: offer(term), role, inProgram: true }] : [];
  const alone = [...(isWhole ? [] : items), ...samplesIn(term).filter((sample) => !isAltered(run, sample))];
  return [...whole, ...alone.flatMap((item) => (isTaken(run, item) ? [] : candidatesFor(run, item, single)))];
}

/** Reading a tool's schema or a message's content is the sign that it is being turned into something else. */
function isConverted({ usage }: Run, literal: Term): boolean {
  const read = usage.read.of(literal);
  return Boolean(usage.copied.of(literal) || read?.has("input_schema") || read?.has("content"));
}

function isWireShaped(term: Term): boolean {
  const schema = fieldOf(term, "input_schema");
  if (schema) return schema.kind === "object";
  const content = fieldOf(term, "content");
  return (
    content?.kind === "array" &&
    contentsOf(content).some((block) => ROLE_OF_BLOCK.has(textOf(fieldOf(block, "type")) ?? ""))
  );
}

/** A template that is not seen to be sent has empty fields for other code to fill. */
function withoutBlanks(value: Value, keys: string[]): Value {
  if (value.kind !== "object") return value;
  const properties = value.properties.map((property): Property => {
    const field = property.value;
    if (!mayBeBlank(field) || !keys.includes(property.key)) return property;
    // A call's input is collected as text while it streams in, and parsed later.
    const type = property.key === "input" ? undefined : typeOf(field);
    return { ...property, value: { kind: "unknown", type, ...spanOf(field) } };
  });
  return { ...value, properties };
}

function mayBeBlank(value: Value): boolean {
  if (value.kind === "alternatives") return value.options.some((option) => mayBeBlank(option.value));
  return value.kind === "array" ? value.items.length === 0 : value.kind === "string" && value.value === "";
}

function loosened(value: Value, partial: boolean | undefined): Value {
  return partial && value.kind === "object" ? { ...value, open: true } : value;
}

/** Rules know blocks only inside messages, so a lone block gets one about which nothing else is known. */
export function messageAround(written: Value, given?: Value | "user"): Candidate {
  const givenRole = given === "user" ? undefined : given;
  const block = withoutBlanks(written, BLANK_IN_BLOCK);
  const span = { ...spanOf(block), derived: true } as const;
  const type = stringAt(block, "type") ?? "";
  const isAnswer = given === "user" || (propertyOf(block, "tool_use_id") && !type.endsWith("_tool_result"));
  const role = ROLE_OF_BLOCK.get(type) ?? (isAnswer ? "user" : undefined);
  const gap: Value = { kind: "unknown", gap: true, ...span };
  const properties = [
    propertyAt(
      givenRole ?? block,
      "role",
      givenRole ?? (role ? { kind: "string", value: role, ...span } : { kind: "unknown", ...span }),
    ),
    propertyAt(block, "content", { kind: "array", items: [gap, block, gap], ...span }),
  ];
  return { value: objectAt(block, properties), role: "message", inProgram: true };
}
