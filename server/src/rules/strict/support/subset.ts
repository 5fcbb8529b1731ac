import { KEYWORDS, SCHEMA_TYPES, STRICT_FORMATS } from "../../../catalog/schema-keywords";
import { compilePattern } from "../../../request/schema/validate-input";
import type { Draft } from "../../../values/edit";
import { isDraftObject } from "../../common/fixes";

/** Why strict mode does not take a keyword, or does not take it with this value. */
export interface Objection {
  kind: "keyword" | "nonstandard" | "value";
  /** Documented or seen to fail. */
  certain: boolean;
  /** Completes "Strict mode does not support ...". */
  what: string;
}

/** Strict mode needs one of these on every schema. */
export const TYPING_KEYWORDS = ["type", "anyOf", "oneOf", "allOf", "$ref", "enum", "const"];

/** What `anyOf` and `allOf` do not tolerate beside them. */
export const CLASHING_SIBLINGS = ["type", "properties", "required", "additionalProperties", "items", "$ref"];

/** A reference to a whole definition at the root, the only kind that strict mode looks up. */
export const DEFINITION_REF = /^#\/(?:\$defs|definitions)\/[^/]+$/;

/** Keywords that strict mode takes with some values only. */
export const VALUE_DEPENDENT = new Set(["minItems", "format", "pattern", "enum", "const"]);

/** The nonstandard keywords that models up to 5.5 have refused in the schema of an object. */
const SEEN_REFUSED = /^nullable$|^x-/;

/** The API does not publish its limit on `{n,m}`. This is a guess on the quiet side. */
const LARGE_REPETITION = 1000;

/** An escape, a whole character class, the start of a lookaround, or a counted repetition. */
const PATTERN_TOKEN = /\\k<|\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]|\{\d+(?:,\d*)?\}/gs;

/** `type` is that of the schema which has the keyword. */
export function objectionToKeyword(key: string, type: Draft | undefined): Objection | undefined {
  const keyword = KEYWORDS.get(key);
  if (!keyword)
    return { kind: "nonstandard", certain: type === "object" && SEEN_REFUSED.test(key), what: JSON.stringify(key) };
  const { strict, about } = keyword;
  // Elsewhere a comment is harmless, while a condition passes but is not enforced.
  if (key === "$comment" && type !== "object") return undefined;
  if (strict === "refused-on-objects") return { kind: "keyword", certain: type === "object", what: `"${key}"` };
  if (strict === "refused" || strict === "doubtful")
    return { kind: "keyword", certain: strict === "refused", what: `"${key}"` };
  if (!about || about === type || typeof type !== "string" || !SCHEMA_TYPES.includes(type)) return undefined;
  return { kind: "keyword", certain: false, what: `"${key}" on the type "${type}"` };
}

export function objectionToValue(key: string, value: Draft | undefined): Objection | undefined {
  if (key === "pattern" && typeof value === "string") return objectionToPattern(value);
  const what = unsupportedValue(key, value);
  return what === undefined ? undefined : { kind: "value", certain: true, what };
}

function unsupportedValue(key: string, value: Draft | undefined): string | undefined {
  if (key === "minItems" && typeof value === "number" && value > 1) return 'a "minItems" above 1';
  if (key === "format" && typeof value === "string" && !STRICT_FORMATS.includes(value))
    return `the format ${JSON.stringify(value)}`;
  const literals = key === "const" ? [value] : key === "enum" && Array.isArray(value) ? value : [];
  return literals.some((each) => isDraftObject(each) || Array.isArray(each))
    ? `objects or arrays in "${key}"`
    : undefined;
}

function objectionToPattern(pattern: string): Objection | undefined {
  const objection = (what: string, certain: boolean): Objection => ({ kind: "value", certain, what });
  let large: Objection | undefined;
  for (const [token] of pattern.matchAll(PATTERN_TOKEN)) {
    if (token.startsWith("(")) return objection(`the lookaround ${token}…) in a pattern`, true);
    if (/^\\[bB]$/.test(token)) return objection(`the word boundary ${token} in a pattern`, true);
    if (/^\\([1-9]|k<)$/.test(token)) return objection("a backreference in a pattern", true);
    if (token.startsWith("{") && token.match(/\d+/g)?.some((count) => Number(count) > LARGE_REPETITION))
      large = objection(`a repetition as large as ${token} in a pattern`, false);
  }
  return (
    large ?? (compiles(pattern) ? undefined : objection("a pattern that is not a valid regular expression", false))
  );
}

/** Inline flags and Python's named groups are valid in other engines, so they are given the benefit of the doubt. */
function compiles(pattern: string): boolean {
  try {
    compilePattern(pattern.replace(/\(\?[a-z-]+\)/g, "").replace(/\(\?(?:P<\w+>|[a-z-]+:)/g, "("));
    return true;
  } catch {
    return false;
  }
}
