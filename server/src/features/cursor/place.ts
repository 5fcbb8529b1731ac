import type { Analysis, Project } from "../../check/analysis";
import type { Block } from "../../request/conversation";
import { type Request, requestOf } from "../../request/request";
import type { Subject } from "../../request/subject";
import { keySpan } from "../../values/access";
import { branchesOf } from "../../values/branches";
import { pathTo, type Step } from "../../values/path";
import type { Candidate } from "../../values/reading";
import type { Source } from "../../values/source";
import type { Property, Range, ScalarValue, Span, Value } from "../../values/value";

/** A key or a scalar of a request, with the way down to it. */
export interface Cursor {
  request: Request;
  project: Project;
  steps: Step[];
  /** It is the key of the last step, and not its value. */
  onKey: boolean;
  /** Where it is written, which for a constant's value may also be where the constant is used. */
  span: Span;
}

export type Recognised = Pick<Analysis, "source" | "subjects" | "project">;

/** The place whose text is at the offset, in the first request that it flows into, or else in a fragment. */
export function placeAt({ source, subjects, project }: Recognised, offset: number): Cursor | undefined {
  for (const subject of wholeRequestsFirst(subjects)) {
    for (const root of rootsOf(subject)) {
      const steps = stepsTo({ value: root, inProgram: subject.inProgram }, source, offset);
      const { property, value = root } = steps?.at(-1) ?? {};
      const key = property && spanAt(property, source, offset);
      const span = steps && (key ?? spanAt(value, source, offset));
      if (!span) continue;
      const request = requestOf(subject, root, project.settings, project.files);
      return { request, project, steps, onKey: key !== undefined, span };
    }
  }
  return undefined;
}

/** The way down to the offset. A program's values may be written anywhere, so there all of them are searched. */
export function stepsTo({ value, inProgram }: Candidate, source: Source, offset: number): Step[] | undefined {
  return inProgram ? pathTo(value, (node) => spanAt(node, source, offset) !== undefined) : descend(value, offset);
}

/** Every subject of a file, once in each of its branches. */
export function requestsOf({ subjects, project }: Recognised): Request[] {
  return wholeRequestsFirst(subjects).flatMap((subject) =>
    rootsOf(subject).map((root) => requestOf(subject, root, project.settings, project.files)),
  );
}

/** The object or array that holds the place. */
export function containerOf({ request, steps }: Cursor): Value {
  return steps.at(-2)?.value ?? request.root;
}

/** The content block that the place is, or that has it as a field. */
export function blockAround(place: Cursor): Block | undefined {
  const value = typeof place.steps.at(-1)?.key === "number" ? place.steps.at(-1)?.value : containerOf(place);
  const message = place.request.conversation.messages.findLast(({ blocks }) =>
    blocks.some((block) => block.value === value),
  );
  return message?.blocks.find((block) => block.value === value);
}

/** A scalar's own text, and the name of the constant that brings it here. Other expressions hold values of their own. */
export function spellingsOf(value: ScalarValue): Span[] {
  const { slot } = value;
  return slot && /^[\p{L}\d_$.]+$/u.test(slot.source.text.slice(slot.start, slot.end)) ? [value, slot] : [value];
}

export function touches({ start, end }: Range, offset: number): boolean {
  return start <= offset && offset <= end;
}

function wholeRequestsFirst(subjects: Subject[]): Subject[] {
  const own = subjects.filter((subject) => !subject.openAiFormat);
  return [...own.filter(({ role }) => role === "request"), ...own.filter(({ role }) => role !== "request")];
}

function rootsOf({ value, inProgram }: Subject): Value[] {
  return inProgram ? branchesOf(value).map((branch) => branch.value) : [value];
}

function spanAt(node: Value | Property, source: Source, offset: number): Span | undefined {
  return ownSpans(node).find((span) => span.source === source && touches(span, offset));
}

function ownSpans(node: Value | Property): Span[] {
  if (node.kind === "property") return node.value.derived || isSupplied(node) ? [] : [keySpan(node)];
  if (!("value" in node)) return [];
  // A function or a class may lend a tool its name.
  return !node.derived || node.source.text.slice(node.start, node.end) === node.value ? spellingsOf(node) : [];
}

/** In data, every value lies inside its parent's text, so nothing off the way has to be looked at. */
function descend(root: Value, offset: number): Step[] | undefined {
  if (!touches(root, offset)) return undefined;
  const steps: Step[] = [];
  for (let step = stepAt(root, offset); step; step = stepAt(step.value, offset)) {
    steps.push(step);
    if (step.property && offset <= step.property.keyEnd) break;
  }
  return steps;
}

function stepAt(container: Value, offset: number): Step | undefined {
  if (container.kind === "object") {
    const property = container.properties.find((each) => touches(each, offset));
    return property && { key: property.key, property, value: property.value };
  }
  const items = container.kind === "array" ? container.items : [];
  const key = items.findIndex((item) => touches(item, offset) && item.start < item.end);
  const value = items[key];
  return value && { key, value };
}

/** A field that a library adds stands at text which does not spell its key. */
function isSupplied({ source, start, end, valueStart, key }: Property): boolean {
  return valueStart === start && source.text.slice(start, end) !== key;
}
