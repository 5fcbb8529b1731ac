import type { Integration } from "../evaluator/integration";
import type { Range } from "../values/value";

/** What code for the API has, whatever its library. */
const RARE = [
  /anthropic|input_schema|(?:max_\w{0,12}|budget_?)tokens/,
  /(?:messages|batches)\W{1,20}(?:create|stream|parse|count|thread|with_)/,
];
/** What the definition of a tool or a part of a request has, and much other code too. */
const COMMON = [
  /claude|mcp|tool(?!ing|chain|bar|tip|box|ong)|skill|inputS(?:chema|hape)|cache_?control/,
  /(?:parameters|_schema)["']?\s*[:=]\s*\{|["']object["'],\s*["']?properties|\(\s*server,\s*["']/,
  /description(?=["']?(?:\(|\s*[:=](?! string\b(?! =))).{0,600}?(?:parameters|schema)["']?(?:: \w+)?\s*[:=(])/,
];
/** How far from a common word a sign still counts, in characters. */
const REACH = 2000;

/** One search for these spares most files those for each sign. */
export function wordsOf(integrations: Integration[]): RegExp {
  const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");
  const rare = [...RARE, ...integrations.flatMap(({ words }) => words ?? [])];
  return new RegExp(`${anyOf(rare)}|(?<common>${anyOf(COMMON)})`, "is");
}

/** Finds the parts of a text where a sign counts. A long library has a common word here, and the look of a sign there. */
export function passageSearch(words: RegExp): (text: string) => string[] {
  const eachWord = new RegExp(words, "gis");
  return (text) => {
    const passages: Range[] = [];
    for (const { index, groups } of text.matchAll(eachWord)) {
      if (groups?.common === undefined) return [text];
      const last = passages.at(-1);
      if (last && last.end >= index - REACH) last.end = index + REACH;
      else passages.push({ start: Math.max(0, index - REACH), end: index + REACH });
    }
    return passages.map(({ start, end }) => text.slice(start, end));
  };
}
