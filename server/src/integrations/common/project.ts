import type { Run } from "../../evaluator/run";
import { type Module, moduleOf } from "../../evaluator/slice/places";
import { searchProduct } from "../../values/reading";

export const CLIENT = /@anthropic-ai\/\w*-?sdk|\b(?:import|from) anthropic\b|api\.anthropic\.com|anthropic-version/;
export const FRAMEWORK = /["']@(?:ai-sdk|langchain)\/anthropic["']|\bfrom langchain_anthropic\b/;
const MAX_FILES = 16;

/** The project's files in this language whose text matches, without tests. The nearest come first. */
export function urisMatching({ files, main }: Run, pattern: RegExp): string[] {
  const own = main.source.uri;
  const shared = (uri: string): number => [...uri].findIndex((character, index) => character !== own[index]);
  const others = searchProduct(files, pattern).filter(
    (uri) => uri !== own && uri.endsWith(".py") === own.endsWith(".py"),
  );
  // A provider's file counts before those that only define tools.
  const rank = (uri: string): number => shared(uri) + (/anthropic|claude/i.test(uri.slice(shared(uri))) ? 1000 : 0);
  return [...(pattern.test(main.source.text) ? [own] : []), ...others.sort((one, other) => rank(other) - rank(one))];
}

export function modulesMatching(run: Run, pattern: RegExp, fits: (uri: string) => boolean = () => true): Module[] {
  const { main, files } = run;
  return urisMatching(run, pattern)
    .filter(fits)
    .slice(0, MAX_FILES)
    .flatMap((uri) => (uri === main.source.uri ? main : (main.language.open(uri, files) ?? [])))
    .map(moduleOf);
}
