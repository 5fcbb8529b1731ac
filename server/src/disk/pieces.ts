import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { NotebookFile } from "../readers/notebook/file";
import { notebookReader } from "../readers/notebook/reader";
import type { Reader } from "../readers/reader";
import { looksRelevant } from "../request/recognition/relevance";
import { MAX_DATA_LENGTH, MAX_LINES, tooLong, tooMany } from "../values/limits";
import { splitMark } from "./text-file";

/** Part of a file: all of it, unless its lines stand alone. */
export interface Piece {
  text: string;
  /** For a notebook, the text is its code, and this is the file. */
  notebook?: NotebookFile;
  /** The byte order mark that came before the text. */
  mark: string;
  /** The number of lines ahead of it. */
  line: number;
  /** Whether the text gives the same bytes again, so that it may be written back. */
  isLossless(): boolean;
}

const PIECE_BYTES = 256 * 1024;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
/** The limits count characters, and UTF-8 takes up to three bytes for one. */
const BYTES_PER_CHARACTER = 3;

/** Reads a path or an open descriptor. Throws a `LimitError` for a file, or a line, past the reader's limit. */
export function* readPieces(file: string | number, reader: Reader): Generator<Piece> {
  const descriptor = typeof file === "number" ? file : openSync(file, "r");
  try {
    if (reader.lineByLine) yield* readLines(descriptor, reader);
    else if (reader === notebookReader) yield readNotebook(descriptor);
    else if (fstatSync(descriptor).size > reader.maxLength * BYTES_PER_CHARACTER) throw tooLong(reader.maxLength);
    else yield pieceOf(readFileSync(descriptor), 0);
  } finally {
    if (descriptor !== file) closeSync(descriptor);
  }
}

/** The reader's limit is for the code. Outputs are data. */
function readNotebook(descriptor: number): Piece {
  if (fstatSync(descriptor).size > MAX_DATA_LENGTH) throw tooLong(MAX_DATA_LENGTH);
  const piece = pieceOf(readFileSync(descriptor), 0);
  const notebook = NotebookFile.parse(piece.text);
  if (notebook) return { ...piece, text: notebook.code, notebook };
  if (!looksRelevant(piece.text)) return piece;
  throw Object.assign(new Error("it is not a notebook of format 4"), { code: "EILSEQ" });
}

function* readLines(descriptor: number, { maxLength }: Reader): Generator<Piece> {
  let unfinished: Buffer[] = [];
  for (let line = 0; ; ) {
    const buffer = Buffer.allocUnsafe(PIECE_BYTES);
    const chunk = buffer.subarray(0, readSync(descriptor, buffer));
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end === 0 && chunk.length > 0) {
      unfinished.push(Buffer.from(chunk));
      if (unfinished.reduce((sum, { length }) => sum + length, 0) > maxLength) throw tooLong(maxLength);
      continue;
    }
    const piece = pieceOf(Buffer.concat([...unfinished, chunk.subarray(0, end)]), line);
    yield piece;
    if (chunk.length === 0) return;
    unfinished = [chunk.subarray(end)];
    line += piece.text.split("\n").length - 1;
  }
}

function pieceOf(bytes: Buffer, line: number): Piece {
  if (bytes.length > MAX_LINES && countLines(bytes) > MAX_LINES) throw tooMany(MAX_LINES, "lines");
  const content = bytes.toString();
  // It would otherwise pass for a file that holds no request.
  if (content.startsWith("\uFFFD\uFFFD") && looksRelevant(content.replaceAll("\0", "")))
    throw Object.assign(new Error("it is not UTF-8. Save it in that encoding"), { code: "EILSEQ" });
  return { ...splitMark(content), line, isLossless: () => isUtf8(bytes) };
}

function countLines(bytes: Buffer): number {
  let lines = 1;
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] === NEWLINE || (bytes[at] === RETURN && bytes[at + 1] !== NEWLINE)) lines++;
  return lines;
}

export function withText(piece: Piece, text: string): Piece {
  return text === piece.text ? piece : { ...piece, text, notebook: piece.notebook?.withCode(text) };
}

/** The piece as it stands in its file. */
export function contentOf({ mark, text, notebook }: Piece): string {
  return mark + (notebook?.text ?? text);
}
