import { spanOf } from "../../values/access";
import { NO_FILES, type Reading, type SyntaxProblem } from "../../values/reading";
import type { Value } from "../../values/value";
import { HOLE, stringWithHoles } from "../holes";
import { jsonReader } from "../json/reader";
import { readRepaired } from "../repair/read-repaired";

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
const STRING_OR_WORD = new RegExp(String.raw`${STRING}|[\w.+${HOLE}-]+`, "gs");
const STRING_OR_EXTENSION = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])|/[/*]`, "gs");

/** Reads JSON with holes that goes on the wire as it is. */
export function readJsonBody(masked: string): Reading {
  const hasHoles = masked.includes(HOLE);
  const text = hasHoles ? masked.replace(STRING_OR_WORD, quoteBareHole) : masked;
  const reading = readRepaired(jsonReader, { uri: "", text }, NO_FILES);
  const candidates = reading.candidates.map(({ value }) => ({ value: hasHoles ? withHoles(value, masked) : value }));
  // A hole outside a string may bring the comma or the colon that seems to be missing.
  if (text !== masked) return { ...reading, candidates, syntaxErrors: [] };
  return { ...reading, candidates, syntaxErrors: reading.syntaxErrors.concat(firstExtension(text) ?? []) };
}

function quoteBareHole(token: string): string {
  return token.startsWith('"') || !token.includes(HOLE) ? token : `"${HOLE.repeat(Math.max(0, token.length - 2))}"`;
}

function withHoles(value: Value, masked: string): Value {
  if (value.kind === "array") {
    const items = value.items.map((item) => withHoles(item, masked));
    return {
      ...value,
      items: items.map((item) => (item.kind === "unknown" && !item.type ? { ...item, gap: true } : item)),
    };
  }
  if (value.kind === "object") {
    const named = value.properties.filter(({ key }) => !key.includes(HOLE));
    const properties = named.map((property) => ({ ...property, value: withHoles(property.value, masked) }));
    return { ...value, properties, open: value.open || named.length < value.properties.length };
  }
  if (value.kind !== "string" || !value.value.includes(HOLE)) return value;
  const isBare = masked[value.start] !== '"';
  return isBare ? { kind: "unknown", ...spanOf(value) } : stringWithHoles(value.value, value, masked);
}

/** The reader forgives what a file may hold, but the API does not. */
function firstExtension(text: string): SyntaxProblem | undefined {
  for (const { 0: token, index } of text.matchAll(STRING_OR_EXTENSION)) {
    if (token.startsWith('"')) continue;
    const message = `JSON that is sent cannot have ${token === "," ? "a trailing comma" : "comments"}.`;
    return { start: index, end: index + token.length, message };
  }
  return undefined;
}
