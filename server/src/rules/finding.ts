import type { Request } from "../request/request";
import type { Level } from "../request/settings";
import { keySpan, spanOf } from "../values/access";
import type { Span } from "../values/value";
import type { Fault, RulePage } from "./rule";

/** A fault as the fronts show it. Its span is what gets underlined. */
export interface Problem extends Span {
  rule: RulePage;
  level: Level;
  message: string;
  related: RelatedSpan[];
}

/** A problem with all that it takes to judge and to fix it. */
export interface Finding extends Problem {
  fault: Fault;
  /** Undefined for a finding about the file as a whole. */
  request: Request | undefined;
  /** It rests on defaults, and does not hold once one of these is given. */
  unlessGiven?: Span[];
}

export interface RelatedSpan extends Span {
  message: string;
}

export function findingOf(rule: RulePage, fault: Fault, request?: Request): Finding {
  const { source, start, end } = underlined(fault.at);
  const related = (fault.related ?? []).map(({ at, message }) => ({ ...underlined(at), message }));
  return {
    source,
    start,
    end,
    rule,
    level: fault.level ?? rule.level,
    message: fault.message,
    related,
    fault,
    request,
  };
}

/** A property's key, a container up to the end of its first key or its bracket, and anything else whole. */
export function underlined(at: Fault["at"]): Span {
  if (!("kind" in at)) return spanOf(at);
  if (at.kind === "property") return keySpan(at);
  if (at.kind !== "object" && at.kind !== "array") return spanOf(at);
  const { source, start } = at;
  // A container that was closed for a half-typed file ends past the text.
  const end = source.text === "" ? at.end : Math.min(at.end, source.text.length);
  const isShort = end - start <= 80 && !source.text.slice(start, end).includes("\n");
  if (isShort) return { source, start, end };
  const first = at.kind === "object" ? at.properties[0] : undefined;
  const isOwn = first?.source === source && start <= first.start && first.keyEnd <= end;
  return { source, start, end: isOwn ? first.keyEnd : start + 1 };
}

/** Holds across two checks of one text. */
export function isSameFinding(one: Finding, other: Finding): boolean {
  return one.rule === other.rule && one.start === other.start && one.source.uri === other.source.uri;
}
