import { perBurst } from "../common/lazy";
import { readerFor } from "../readers";
import { MAX_PROGRAM_LENGTH } from "../values/limits";
import type { Files } from "../values/reading";
import type { Unsaved } from "./files";
import { isInside, pathOf, uriOf } from "./paths";
import { readIfThere } from "./text-file";
import { walk } from "./walk";

export interface Search {
  search: NonNullable<Files["search"]>;
  lacks: NonNullable<Files["lacks"]>;
  changed(uri: string): void;
}

interface Answer {
  /** The files that match, each with the words that were captured in it. */
  matches: Map<string, Set<string | undefined>>;
  /** Those that have not been searched as they are now. */
  unread: Set<string>;
}

const MAX_FILES = 100_000;
const UNSEARCHED = /\/(\.git|node_modules|site-packages)(\/|$)/;
/** No reader takes these, but they import and name what programs define. */
const COMPONENT = /\.(vue|svelte|astro)$/i;
const TEXT = /\.(mdx?|txt|prompty?|j2|jinja2?|tmpl|tpl|hbs|mustache|xml|toml|ya?ml|json|(ba|z)?sh|ps1)$/i;

class TooManyFiles extends Error {}

/** Searches the programs under a folder. Nothing is read before the first search, and an answer is kept up to date. */
export function searchUnder(root: string, unsaved: Unsaved, takes = isProgram): Search {
  let uris: Set<string> | "too many" | undefined;
  let savedText = sharedReading();
  const answers = new Map<string, Answer>();
  const answerTo = (pattern: RegExp, wanted: "words" | "all" | "first"): Answer["matches"] | undefined => {
    uris ??= programsUnder(root, takes);
    if (uris === "too many") return undefined;
    const { matches, unread }: Answer = answers.get(pattern.source) ?? { matches: new Map(), unread: new Set(uris) };
    answers.set(pattern.source, { matches, unread });
    if (wanted === "first" && [...matches.keys()].some((uri) => !unread.has(uri))) return matches;
    for (const uri of unread) {
      const text = unsaved(uri) ?? savedText(uri);
      if (wanted === "words") matches.set(uri, new Set(Array.from(text.matchAll(pattern), ([, word]) => word)));
      else if (pattern.test(text)) matches.set(uri, new Set());
      else matches.delete(uri);
      if (wanted === "first" && unread.delete(uri) && matches.has(uri)) return matches;
    }
    unread.clear();
    return matches;
  };
  return {
    search(pattern, words) {
      const matches = answerTo(pattern, words ? "words" : "all");
      const hasWord = (uri: string): boolean => !words || words.some((word) => matches?.get(uri)?.has(word));
      return matches && [...matches.keys()].filter(hasWord);
    },
    lacks: (pattern) => answerTo(pattern, "first")?.size === 0,
    changed(changedUri) {
      if (!(uris instanceof Set)) return;
      const file = pathOf(changedUri);
      if (file === undefined || !isInside(root, file) || UNSEARCHED.test(changedUri)) return;
      const uri = uriOf(file);
      // A folder that comes or goes is reported without its files.
      const isFile = readerFor({ uri }) !== undefined || COMPONENT.test(uri);
      const added = isFile ? [uri].filter(isProgram) : programsUnder(file);
      const gone = isFile ? [] : [...uris].filter((each) => each.startsWith(`${uri}/`));
      for (const each of added === "too many" ? [] : [...added, ...gone]) {
        uris.add(each);
        for (const { unread } of answers.values()) unread.add(each);
      }
      savedText = sharedReading();
      if (added === "too many") uris = added;
    },
  };
}

/** Nothing reports a change of these files, so only searches that follow each other at once share a reading. */
export function textSearchUnder(root: string, unsaved: Unsaved): NonNullable<Files["searchTexts"]> {
  const searchIn = perBurst((folder: string) => searchUnder(folder, unsaved, (name) => TEXT.test(name)));
  return (pattern) => searchIn(root).search(pattern);
}

/** Searches come in bursts, which share one reading of the disk. */
function sharedReading(): (uri: string) => string {
  return perBurst((uri: string) => readIfThere(pathOf(uri) ?? "", MAX_PROGRAM_LENGTH) ?? "");
}

function programsUnder(root: string, takes = isProgram): Set<string> | "too many" {
  const stopIfTooMany = (files: number): void => {
    if (files > MAX_FILES) throw new TooManyFiles();
  };
  try {
    return new Set(walk(root, stopIfTooMany, takes).flatMap(({ path, error }) => (error ? [] : uriOf(path))));
  } catch (error) {
    if (error instanceof TooManyFiles) return "too many";
    throw error;
  }
}

function isProgram(uri: string): boolean {
  return readerFor({ uri })?.lower !== undefined || COMPONENT.test(uri);
}
