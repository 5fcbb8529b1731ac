import type { Range } from "../../values/value";

/** The language of a notebook's joined cells. */
export const NOTEBOOK = "notebook";

/** It reads as a comment line, and no Python holds a NUL. So the cells can be told apart again after any edit. */
const CELL_BREAK = "\n#\0\n";

/** The one program that a notebook's cells make. */
export function joinCells(cells: string[]): string {
  return cells.map((cell) => cell.replaceAll(CELL_BREAK, "\n# \n").replace(/^#\0|#\0$/g, "# ")).join(CELL_BREAK);
}

/** Where each cell lies in the joined program. Any other text is one cell. */
export function cellsOf(text: string): Range[] {
  let start = 0;
  return text.split(CELL_BREAK).map(({ length }) => {
    const cell = { start, end: start + length };
    start = cell.end + CELL_BREAK.length;
    return cell;
  });
}

/** The index of the cell that an offset lies in, or behind. */
export function cellIndexAt(cells: Range[], offset: number): number {
  return cells.findLastIndex(({ start }) => start <= offset);
}
