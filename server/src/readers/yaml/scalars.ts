import type { Scalar } from "yaml";
import type { Json, ScalarValue, Span, Value } from "../../values/value";
import { HOLE, isOnlyHole, stringWithHoles } from "../holes";

/** Text in YAML 1.2, but a boolean or a number for the many parsers that follow 1.1. */
const DISPUTED = /^(?:yes|no|on|off|\d+_[\d_]+)$/i;
const RESERVED = /^(?:true|false|null|y|n)$/i;
const PLAIN = /^[A-Za-z_$][\w./-]*(?: [\w./-]+)*$/;
const FILE_REFERENCE = /^@(?:\S+$|file:|data:|\.{0,2}\/)/;

export function scalarValue({ value, type }: Scalar, at: Span, masked: string): Value {
  if (value === null) return { kind: "null", ...at, value };
  if (typeof value === "boolean" || Number.isFinite(value)) return { kind: typeof value, ...at, value } as ScalarValue;
  if (typeof value !== "string" || (type === "PLAIN" && DISPUTED.test(value))) return { kind: "unknown", ...at };
  if (!value.includes(HOLE)) return stringOrFile(value, at);
  // Template engines keep the type of a lone placeholder, even between quotes.
  const mayBeAnything = isOnlyHole(value) || (type === "PLAIN" && /^[\d.\uFDD0-]+$/.test(value));
  return mayBeAnything ? { kind: "unknown", ...at } : stringWithHoles(value, at, masked);
}

/** The `ant` command puts a file's contents in place of `@path`, unless a backslash comes first. */
export function stringOrFile(text: string, at: Span): Value {
  if (FILE_REFERENCE.test(text)) return { kind: "unknown", type: "string", ...at };
  return { kind: "string", ...at, value: text.startsWith("\\@") ? text.slice(1) : text };
}

/** Spells data on one line, in the quotes of the text that it replaces where they can hold it. */
export function spellLike(written: string, data: Json): string {
  const json = JSON.stringify(data, undefined, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ");
  if (typeof data !== "string" || written.startsWith('"')) return json;
  if (written.startsWith("'")) return /\p{Cc}/u.test(data) ? json : `'${data.replaceAll("'", "''")}'`;
  return PLAIN.test(data) && !RESERVED.test(data) && !DISPUTED.test(data) ? data : json;
}
