import { complete } from "../../server/src/features/completion/completion";
import { readerFor } from "../../server/src/readers";
import { syntaxOf } from "../../server/src/readers/repair/syntax";
import { applyTextEdits } from "../../server/src/values/text-edits";
import { analyseText } from "./analyse";
import { LANGUAGES } from "./languages";

/** Marks the cursor in a text. */
export const CURSOR = "‸";

/** The analysis of a text without its cursor mark, and where the mark stood. */
export function analyseAt(name, marked, options = undefined) {
  return { analysis: analyseText(name, marked.replace(CURSOR, ""), options), offset: marked.indexOf(CURSOR) };
}

/** The completions at the cursor. `accept` gives the text after picking one. */
export function completeAt(name, marked, options = undefined) {
  const { analysis, offset } = analyseAt(name, marked, options);
  const { file, project } = analysis;
  const { range, items = [] } = complete(file, offset, project, () => analysis) ?? {};
  const item = (label) => items.find((each) => each.label === label);
  const indent = /[ \t]*/.exec(file.text.slice(file.text.lastIndexOf("\n", offset - 1) + 1))[0];
  const accept = (label) =>
    applyTextEdits(file.text, [{ ...range, text: item(label).text.replaceAll("\n", `\n${indent}`) }]);
  return { range, items, labels: items.map(({ label }) => label), item, accept };
}

/** Spread into an object, puts the cursor where a key is yet to be typed. */
export const NEW_KEY = { cursor_key: 0 };
/** Puts the cursor where a value is yet to be typed. */
export const NEW_VALUE = "cursor_value";

/** A case as `[file name, text]` in each language that is written with brackets. */
export function inEachLanguage(body) {
  return LANGUAGES.filter(({ extension }) => syntaxOf(readerFor({ uri: extension }).languageIds)).map(
    ({ extension, render }) => [
      `request${extension}`,
      render(body).text.replace(/"?cursor_key"?(: |=)0|"cursor_value"/, CURSOR),
    ],
  );
}
