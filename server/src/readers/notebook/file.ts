import { lazy } from "../../common/lazy";
import type { TextEdit } from "../../values/edit";
import { dataOf } from "../../values/json";
import { NO_SOURCE, type Source } from "../../values/source";
import { applyTextEdits } from "../../values/text-edits";
import type { Range, Span } from "../../values/value";
import { cellIndexAt, cellsOf, joinCells } from "./cells";
import { sourcesIn, type WrittenSource } from "./sources";

/** A place in a cell. Both count from 1, and cells of every kind count. */
export interface CellPlace {
  cell: number;
  cellLine: number;
}

/** The parts of the format that are read. */
interface Data {
  cells?: ({ cell_type?: unknown; source?: unknown; metadata?: { vscode?: { languageId?: unknown } } } | null)[];
  metadata?: { kernelspec?: { language?: unknown }; language_info?: { name?: unknown } };
}

const LINES = /[^\n]*\n|[^\n]+/g;
const WRITTEN_CHARACTER = /\\u....|\\.|[\s\S]/y;

/** An `.ipynb` file: the program in its cells, and the way from there back to its text. */
export class NotebookFile {
  private readonly cells = lazy(() => cellsOf(this.code));
  /** Found only for a finding or a fix, since that takes a slower pass over the outputs. */
  private readonly sources = lazy(() => sourcesIn(this.text));
  private source: Source | undefined;

  private constructor(
    readonly text: string,
    /** The joined cells. Those that hold no Python are empty. */
    readonly code: string,
  ) {}

  /** Undefined for a text that is no notebook. */
  static parse(text: string): NotebookFile | undefined {
    const { cells, metadata } = (dataOf(text) as Data | null | undefined) ?? {};
    if (!Array.isArray(cells)) return undefined;
    const kernel = metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "python";
    const codes = cells.map((cell) => {
      const language = cell?.metadata?.vscode?.languageId ?? kernel;
      const lines = cell?.cell_type === "code" && /^python/i.test(String(language)) ? [cell.source].flat() : [];
      return lines.every((line) => typeof line === "string") ? lines.join("") : "";
    });
    return new NotebookFile(text, joinCells(codes));
  }

  placeOf(offset: number): CellPlace {
    const index = cellIndexAt(this.cells(), offset);
    return { cell: index + 1, cellLine: this.code.slice(this.cells()[index]?.start, offset).split("\n").length };
  }

  /** Where a span of the code is written in the file. */
  spanOf({ source: { uri }, start, end }: Span): Span {
    this.source ??= { ...NO_SOURCE, uri, text: this.text };
    const index = cellIndexAt(this.cells(), start);
    const from = this.cells()[index]?.start ?? 0;
    const strings = this.sources()[index]?.strings ?? [];
    const first = this.offsetIn(strings, start - from, "start");
    return { source: this.source, start: first, end: end > start ? this.offsetIn(strings, end - from, "end") : first };
  }

  /** The same notebook with other code. Every byte but those of the changed lines stays as it is. */
  withCode(code: string): NotebookFile {
    const edits = cellsOf(code).flatMap(({ start, end }, index): TextEdit[] => {
      const [old, source] = [this.cells()[index], this.sources()[index]];
      const cell = code.slice(start, end);
      if (!old || !source || cell === this.code.slice(old.start, old.end)) return [];
      return [this.rewritten(source, cell)];
    });
    return new NotebookFile(applyTextEdits(this.text, edits), code);
  }

  /** Between two lines, a range's start lies in the second and its end in the first. */
  private offsetIn(strings: WrittenSource["strings"], offset: number, side: keyof Range): number {
    let rest = offset;
    for (const { start, value } of strings) {
      if (rest < value.length || (rest === value.length && side === "end")) {
        WRITTEN_CHARACTER.lastIndex = start + 1;
        for (; rest > 0; rest--) WRITTEN_CHARACTER.test(this.text);
        return WRITTEN_CHARACTER.lastIndex;
      }
      rest -= value.length;
    }
    return (strings.at(-1)?.end ?? 1) - 1;
  }

  private rewritten({ listStart, strings }: WrittenSource, cell: string): TextEdit {
    const { text } = this;
    const range = { start: strings[0]?.start ?? 0, end: strings.at(-1)?.end ?? 0 };
    if (listStart === undefined) return { ...range, text: JSON.stringify(cell) };
    const written = new Map(strings.map(({ start, end, value }) => [value, text.slice(start, end)]));
    const [first, second] = strings;
    const between =
      first && second ? text.slice(first.end, second.start) : `,${text.slice(listStart + 1, range.start)}`;
    const lines = (cell.match(LINES) ?? []).map((line) => written.get(line) ?? JSON.stringify(line));
    return { ...range, text: lines.join(between) };
  }
}

export function wordsFor({ cell, cellLine }: CellPlace): string {
  return `Cell ${cell}, line ${cellLine}`;
}
