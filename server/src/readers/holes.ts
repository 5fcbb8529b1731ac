import { spanOf } from "../values/access";
import type { Span, UnknownValue, Value } from "../values/value";

/**
 * Stands in for text that is filled in later, by a shell or a template engine, so that a parser can read what is
 * around it. Unicode reserves the character for such uses. A hole is at least three of them long.
 */
export const HOLE = "\uFDD0";
/** Starts a hole that fills its line, which YAML then takes for a comment. */
export const LINE_HOLE = "#\uFDD1";

const HOLES = /(?:#\uFDD1)?\uFDD0+/g;

export function isOnlyHole(text: string): boolean {
  return /^\uFDD0+$/.test(text);
}

/** The value of a string with holes. `masked` is the text that was parsed, which shows where they stand. */
export function stringWithHoles(text: string, at: Span, masked: string): UnknownValue {
  const unknown: UnknownValue = { kind: "unknown", type: "string", ...spanOf(at) };
  if (isOnlyHole(text)) return unknown;
  const holes = [...masked.slice(at.start, at.end).matchAll(HOLES)];
  const parts = text.split(HOLES).flatMap((value, index): Value[] => {
    const known: Value = { kind: "string", ...spanOf(at), value, derived: true };
    const hole = holes[index];
    if (!hole) return [known];
    const start = at.start + hole.index;
    return [known, { kind: "unknown", source: at.source, start, end: start + hole[0].length }];
  });
  return { ...unknown, parts };
}
