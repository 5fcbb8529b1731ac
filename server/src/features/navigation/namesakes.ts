import type { Change } from "../../check/spell";
import { wordPattern } from "../../common/text";
import type { Program } from "../../evaluator/syntax";
import { programOf } from "../../readers";
import { nodeAround } from "../../references/places";
import type { Range } from "../../values/value";
import { requestsOf } from "../cursor/place";
import type { Others } from "./related-files";
import { mentionsIn } from "./symbols";
import type { Uses } from "./uses";

/** A name that more files hold than this is an everyday word. */
const MAX_FILES = 50;
const MAX_PLACES = 200;

/** The name in prompts, comments and other strings, which may or may not mean the tool. */
export function namesakesOf({ name, analyses }: Uses, renamed: Change[], newName: string, others: Others): Change[] {
  const seen = new Set(analyses.map(({ file }) => file.uri));
  const search = analyses.some((each) => programOf(each.file)) ? analyses[0]?.project.files.search : undefined;
  const uris = search?.(wordPattern(name))?.filter((uri) => !seen.has(uri) && !uri.endsWith(".ipynb")) ?? [];
  // A file with a tool of its own by this name means that one.
  const further = (uris.length > MAX_FILES ? [] : uris)
    .flatMap((uri) => others.analysisOf(uri) ?? [])
    .filter((each) =>
      requestsOf(each).every((request) => mentionsIn(request, "tool", ({ value }) => value === name).length === 0),
    );
  return [...analyses, ...further].flatMap((analysis) => {
    const { source } = analysis;
    const taken = new Set(renamed.find((change) => change.source.uri === source.uri)?.edits.map(({ end }) => end));
    const program = programOf(analysis.file);
    const edits = [...source.text.matchAll(wordPattern(name, "g"))]
      .map(({ index }) => ({ start: index, end: index + name.length, text: newName }))
      .filter((edit) => !taken.has(edit.end) && !taken.has(edit.end + 1) && !(program && isIdentifier(edit, program)));
    return edits.length > 0 ? { source, edits: edits.slice(0, MAX_PLACES) } : [];
  });
}

/** Such as the function that runs the tool. Renaming that is for the language's own server. */
function isIdentifier(range: Range, program: Program): boolean {
  if (program.source.comments().some(({ start, end }) => start <= range.start && range.end <= end)) return false;
  const text = nodeAround(program, range, "constant", "template", "name");
  // Types are left out of the syntax. They name tools as literal types, or as keys, as in a table of their inputs.
  if (!text) return !isQuoted(range, program.source.text) && !isKey(range, program.source.text);
  return text.kind === "name" || (text.start === range.start && text.end === range.end);
}

function isQuoted({ start, end }: Range, text: string): boolean {
  return ["'", '"'].some((mark) => text[start - 1] === mark && text[end] === mark);
}

function isKey({ end }: Range, text: string): boolean {
  return [":", "?:"].some((mark) => text.startsWith(mark, end));
}
