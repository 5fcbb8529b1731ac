import { evaluateProgram } from "../../values/evaluator/program";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import { lowerParts } from "../python/reader";
import type { Reader } from "../reader";
import { cellsOf, joinCells, NOTEBOOK } from "./cells";
import { withoutMagics } from "./magics";

/** Reads a notebook's joined cells, which the fronts make of an editor's cells or of the file. */
export const notebookReader: Reader = {
  languageIds: [NOTEBOOK],
  extensions: [".ipynb"],
  maxLength: MAX_PROGRAM_LENGTH,
  read(file, files) {
    const cells = cellsOf(file.text);
    const code = joinCells(cells.map(({ start, end }) => withoutMagics(file.text.slice(start, end))));
    const { program, source, syntaxErrors } = lowerParts(file, code, cells);
    // Nothing imports a notebook, so its own cells are all that call its functions.
    program.exports.clear();
    return { source, syntaxErrors, ...evaluateProgram(program, files) };
  },
};
