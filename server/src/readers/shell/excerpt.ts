import type { WordPart } from "unbash";
import { firstIndexWhere } from "../../common/search";
import type { TextEdit } from "../../values/edit";
import type { Range } from "../../values/value";
import { unspellable } from "../spelling/page";
import { type Quoting, quoted } from "./quoting";

/** What a range of the script comes to: its own text, the meaning of an escape sequence, or a hole. */
export interface Piece extends Range {
  text: string;
  quoting: Quoting;
  /** The expansion that a hole stands for. */
  expansion?: WordPart;
}

interface Placed extends Piece {
  /** Where its text starts in the excerpt's. */
  offset: number;
}

/** Text as a command receives it, with the way back from each of its offsets to the script. */
export class Excerpt {
  readonly text: string = "";
  private readonly pieces: Placed[] = [];

  /** `origin` is where an empty excerpt stands in the script. */
  constructor(
    pieces: Piece[],
    private readonly origin: number,
  ) {
    for (const { start, end, text, quoting, expansion } of pieces) {
      if (text !== "") this.pieces.push({ start, end, text, quoting, expansion, offset: this.text.length });
      this.text += text;
    }
  }

  /** The expansion that is all of the text. */
  get expansion(): WordPart | undefined {
    return this.pieces.length === 1 ? this.pieces[0]?.expansion : undefined;
  }

  slice(start: number, end = this.text.length): Excerpt {
    if (start === 0 && end === this.text.length) return this;
    return new Excerpt(this.piecesIn(start, end), this.startOf(start));
  }

  without(pattern: RegExp): Excerpt {
    const cuts = [...this.text.matchAll(pattern)];
    const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
    const pieces = starts.flatMap((start, index) => this.piecesIn(start, cuts[index]?.index ?? this.text.length));
    return new Excerpt(pieces, this.origin);
  }

  /** Where a range of the text is written in the script. */
  rangeOf({ start, end }: Range): Range {
    const from = this.startOf(start);
    return { start: from, end: end > start ? this.endOf(end) : from };
  }

  /** An edit of the text as an edit of the script. It must end in the same kind of quotes as it starts in. */
  editOf(edit: TextEdit): TextEdit {
    const pieces = this.piecesIn(edit.start, edit.end);
    const quoting = pieces[0]?.quoting;
    if (!quoting || quoting !== pieces.at(-1)?.quoting || pieces.some(({ expansion }) => expansion)) unspellable();
    return { ...this.rangeOf(edit), text: quoted(edit.text, quoting) };
  }

  private startOf(offset: number): number {
    const piece = this.pieces[this.indexAt(offset)];
    if (!piece) return this.pieces.at(-1)?.end ?? this.origin;
    return isVerbatim(piece) ? piece.start + offset - piece.offset : piece.start;
  }

  private endOf(offset: number): number {
    const piece = this.pieces[this.indexAt(offset - 1)];
    if (!piece) return this.startOf(offset);
    return isVerbatim(piece) ? piece.start + offset - piece.offset : piece.end;
  }

  private indexAt(offset: number): number {
    return firstIndexWhere(this.pieces, (piece) => offset < piece.offset + piece.text.length);
  }

  private piecesIn(start: number, end: number): Piece[] {
    if (start >= end) return [];
    return this.pieces.slice(this.indexAt(start), this.indexAt(end - 1) + 1).map((piece) => {
      if (!isVerbatim(piece)) return piece;
      const skipped = Math.max(0, start - piece.offset);
      const text = piece.text.slice(skipped, end - piece.offset);
      return { ...piece, text, start: piece.start + skipped, end: piece.start + skipped + text.length };
    });
  }
}

function isVerbatim({ text, start, end, expansion }: Piece): boolean {
  return !expansion && text.length === end - start;
}
