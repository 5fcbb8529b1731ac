import type { Integration } from "../evaluator/integration";
import type { Range } from "../values/value";

export interface Words {
  /** One search for these spares most files those for each sign. */
  any: RegExp;
  /** Those that hardly any other code has. */
  rare: RegExp;
}

/** What code for the API has, whatever its library. */
const RARE = [
  /anthropic|input_schema|(?:max_\w{0,12}|budget_?)tokens/,
  /(?:messages|batches)\W{1,20}(?:create|stream|parse|count|thread|with_)/,
];
/** What the definition of a tool or a part of a request has, and much other code too. */
const COMMON = [
  /claude|mcp|tool(?!ing|chain|bar|tip|box|ong)|skill|inputS(?:chema|hape)|cache_?control/,
  /(?:parameters|_schema)["']?\s*[:=]\s*\{|["']object["'],\s*["']?properties|\(\s*server,\s*["']/,
  /description["']?(?:\(|\s*[:=](?! string\b(?! =))).{0,600}?(?:parameters|schema)["']?(?:: \w+)?\s*[:=(]/,
];
const EACH_COMMON = new RegExp(anyOf(COMMON), "gis");
/** How far from a common word a sign still counts, in characters. */
const REACH = 2000;

export function wordsOf(integrations: Integration[]): Words {
  const rare = [...RARE, ...integrations.flatMap(({ words }) => words ?? [])];
  return { any: anyOf([...rare, ...COMMON]), rare: anyOf(rare) };
}

/** The parts of a text where a sign counts. A long library has a common word somewhere, and the look of a sign elsewhere. */
export function passagesOf(text: string, { any, rare }: Words): string[] {
  if (!any.test(text)) return [];
  if (rare.test(text)) return [text];
  const passages: Range[] = [];
  for (const { index, 0: word } of text.matchAll(EACH_COMMON)) {
    const next = { start: Math.max(0, index - REACH), end: index + word.length + REACH };
    const last = passages.at(-1);
    if (last && last.end >= next.start) last.end = next.end;
    else passages.push(next);
  }
  return passages.map(({ start, end }) => text.slice(start, end));
}

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "is");
}
