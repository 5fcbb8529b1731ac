import { createScanner } from "jsonc-parser";
import type { Range } from "../../values/value";
import { skim } from "../json/skim";

/** A cell's `source` in the file: one string, or a list of them. */
export interface WrittenSource {
  listStart: number | undefined;
  strings: (Range & { value: string })[];
}

/** By cell, in a text that is valid JSON. Only tokens are read, so no output is too deep for it. */
export function sourcesIn(text: string): (WrittenSource | undefined)[] {
  const skimmed = skim(text);
  const scanner = createScanner(skimmed.text, true);
  const sources: WrittenSource[] = [];
  /** The key or index at each level that is open. An object's key is undefined until it has been read. */
  const path: (string | number | undefined)[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const character = text[start];
    const last = path.length - 1;
    const step = path[last];
    const cell = path[0] === "cells" && path[2] === "source" ? path[1] : undefined;
    if (character === "}" || character === "]") path.pop();
    else if (character === ",") path[last] = typeof step === "number" ? step + 1 : undefined;
    else if (character === '"' && step === undefined) path[last] = scanner.getTokenValue();
    else if (typeof cell === "number" && character !== ":") {
      if (path.length === 3) sources[cell] = { listStart: character === "[" ? start : undefined, strings: [] };
      if (character === '"')
        sources[cell]?.strings.push({
          start,
          end: scanner.getPosition(),
          value: skimmed.strings.get(start) ?? scanner.getTokenValue(),
        });
    }
    if (character === "{" || character === "[") path.push(character === "[" ? 0 : undefined);
  }
  return sources;
}
