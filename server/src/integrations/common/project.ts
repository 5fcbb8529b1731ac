import { nameOf } from "../../evaluator/children";
import type { Run } from "../../evaluator/run";
import { type Module, moduleOf } from "../../evaluator/slice/places";
import { searchProduct } from "../../values/reading";
import { importsIn, stringsIn } from "./shapes";

/** Something that a file's code may do. */
export interface Trait {
  /** Every file with the trait matches this. It only spares the others a parse. */
  text: RegExp;
  isIn(module: Module): boolean;
  /** It also counts in tests and in another language, as a front end's list of models does. */
  anywhere?: true;
}

const MAX_FILES = 16;

/** The file calls the API, through the SDK or over HTTP. */
export const CLIENT: Trait = {
  text: /@anthropic-ai\/\w*-?sdk|\b(?:import|from) anthropic\b|api\.anthropic\.com|anthropic-version/,
  isIn: (module) =>
    imports(module, /@anthropic-ai\/\w*-?sdk|^anthropic\b/) ||
    hasString(module, /^(https:\/\/)?api\.anthropic\.com\S*$|^anthropic-version$/),
};

/** The file imports a framework's package for Claude. */
export const FRAMEWORK: Trait = {
  text: /["']@(?:ai-sdk|langchain)\/anthropic["']|\bfrom langchain_anthropic\b/,
  isIn: (module) => imports(module, /^(@(ai-sdk|langchain)\/|langchain_)anthropic(\.|$)/),
};

/** The pattern is tried on each import's dotted name, such as `mcp.server.Server`. */
export function imports(module: Module, pattern: RegExp): boolean {
  return importsIn(module).some((name) => pattern.test(name));
}

export function namesMember({ places }: Module, pattern: RegExp): boolean {
  return places.some(({ node }) => node.kind === "member" && pattern.test(nameOf(node) ?? ""));
}

export function hasString(module: Module, pattern: RegExp): boolean {
  return stringsIn(module).some(({ node }) => pattern.test(nameOf(node) ?? ""));
}

/** Whether some file of the project has the trait. Files are parsed only until one has it. */
export function projectHas(run: Run, { text, isIn, anywhere }: Trait): boolean {
  const uris = new Set([...urisMatching(run, text, anywhere), ...((anywhere && run.files.search?.(text)) || [])]);
  return [...uris].some((uri) => moduleAt(run, uri).some(isIn));
}

/** The nearest few files in this language whose text matches, without tests. */
export function modulesMatching(run: Run, text: RegExp, fits: (uri: string) => boolean = () => true): Module[] {
  return urisMatching(run, text)
    .filter(fits)
    .slice(0, MAX_FILES)
    .flatMap((uri) => moduleAt(run, uri));
}

/** The project's files whose text matches, without tests. The nearest come first, and another language's last. */
export function urisMatching({ files, main }: Run, text: RegExp, inAnyLanguage = false): string[] {
  const own = main.source.uri;
  const isOwnLanguage = (uri: string): boolean => uri.endsWith(".py") === (main.language.name === "python");
  const rankOf = (uri: string): number => {
    const shared = [...uri].findIndex((character, index) => character !== own[index]);
    // A provider's file counts before those that only define tools.
    return isOwnLanguage(uri) ? shared + (/anthropic|claude/i.test(uri.slice(shared)) ? 1000 : 0) : 0;
  };
  const others = searchProduct(files, text)
    .filter((uri) => uri !== own && (inAnyLanguage || isOwnLanguage(uri)))
    .map((uri) => ({ uri, rank: rankOf(uri) }))
    .sort((one, other) => other.rank - one.rank);
  return [...(text.test(main.source.text) ? [own] : []), ...others.map(({ uri }) => uri)];
}

/** None for a file that cannot be read. */
export function moduleAt({ files, main, question }: Run, uri: string): Module[] {
  const program = uri === main.source.uri ? main : question.open(uri, files);
  return program ? [moduleOf(program)] : [];
}
