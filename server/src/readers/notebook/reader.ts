import { signFilter } from "../../integrations";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import type { Range } from "../../values/value";
import { importedProgram, type Lowered } from "../imported";
import { programReading } from "../program";
import { lowerParts } from "../python/language";
import type { LatestTrees } from "../python/trees";
import type { Reader, TextFile } from "../reader";
import { cellIndexAt, cellsOf, joinCells, NOTEBOOK } from "./cells";
import { withoutMagics } from "./magics";

/** A cell that does not parse and has none of these is pasted text, which keeps no other cell from running. */
const REQUEST_WORDS = /messages|model|role|tool|schema|content|type/i;
const MOST_ERRORS = 1000;

const latest: LatestTrees = {};

/** Reads a notebook's joined cells, which the fronts make of an editor's cells or of the file. */
export const notebookReader: Reader = {
  languageIds: [NOTEBOOK],
  extensions: [".ipynb"],
  maxLength: MAX_PROGRAM_LENGTH,
  mayHoldCandidates: signFilter("python"),
  read: programReading({ languageIds: [NOTEBOOK], lower: (file) => lowerCells(file, latest) }),
  lower: (file) => importedProgram(file, () => lowerCells(file).program),
};

function lowerCells(file: TextFile, trees?: LatestTrees): Lowered {
  const cells = cellsOf(file.text);
  const code = joinCells(cells.map(({ start, end }) => withoutMagics(file.text.slice(start, end))));
  const lowered = lowerParts(file, code, cells, undefined, trees);
  // Nothing imports a notebook, so its own cells are all that call its functions.
  lowered.program.exports.clear();
  // An excerpt would lose the cells' bounds.
  lowered.program.runs = [];
  const isInRequestCell = ({ start }: Range): boolean => {
    const cell = cells[cellIndexAt(cells, start)];
    return REQUEST_WORDS.test(code.slice(cell?.start, cell?.end));
  };
  return { ...lowered, syntaxErrors: lowered.syntaxErrors.slice(0, MOST_ERRORS).filter(isInRequestCell) };
}
