import { TextDocument } from "vscode-languageserver-textdocument";
import { withoutCredentials } from "../common/credentials";
import { pathOf, relativePath } from "../disk/paths";
import type { Piece } from "../disk/pieces";
import { type CellPlace, wordsFor } from "../readers/notebook/file";
import type { Level } from "../request/settings";
import type { Finding } from "../rules/finding";
import type { Fix } from "../rules/rule";
import type { Source } from "../values/source";
import type { Span } from "../values/value";
import { type Excerpt, excerptOf } from "./excerpt";

/** Something that Toolcheck does not check, and the first file that shows it. */
export interface Unchecked {
  what: string;
  file: string;
}

/** Lines and columns count from 1. In a notebook they are those of the file, and the cell is named too. */
export interface Location extends Partial<CellPlace> {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A finding as plain data, which keeps none of its file in memory. */
export interface Diagnostic extends Location {
  severity: Level;
  rule: string;
  message: string;
  related?: (Location & { message: string })[];
  /** The fix that would be applied or, after a run with fixes, one that is left to a person. */
  fix?: Pick<Fix, "title" | "safety">;
  excerpt?: Excerpt;
}

export interface Summary {
  files: number;
  requests: number;
  /** The requests whose model, tools, schemas or messages the text does not wholly decide. */
  partialRequests: number;
  /** Tools and messages that stand outside any request. */
  fragments: number;
  partialFragments: number;
  /** The tools of MCP servers, frameworks and tool classes. */
  tools: number;
  partialTools: number;
  errors: number;
  warnings: number;
  hints: number;
  fixed: number;
  /** When nothing was recognised, what was seen instead. */
  unchecked?: Unchecked[];
}

/** Prints diagnostics as they come, so that memory does not grow with their number. */
export interface Format {
  wantsExcerpts?: true;
  diagnostic(diagnostic: Diagnostic): string;
  /** Says what a run with fixes did or left undone. Without it, that goes to standard error. */
  note?(line: string): string;
  start(): string;
  end(summary: Summary): string;
}

const documents = new WeakMap<Source, TextDocument>();

/** `piece` is the part of the file that the finding's source is. */
export function diagnosticOf(finding: Finding, piece: Piece | undefined, withExcerpt: boolean): Diagnostic {
  const place = (span: Span): Location => placeOf(span, span.source === finding.source ? piece : undefined);
  const related = finding.related.filter(({ source }) => source.uri !== "");
  return {
    ...place(finding),
    severity: finding.level,
    rule: finding.rule.id,
    message: withoutCredentials(finding.message),
    related:
      related.length > 0
        ? related.map((each) => ({ ...place(each), message: withoutCredentials(each.message) }))
        : undefined,
    excerpt: withExcerpt ? excerptOf(finding) : undefined,
  };
}

export function shownPath(file: string): string {
  return relativePath(process.cwd(), file) || ".";
}

/** The message for a format that has no field for a notebook's cell. */
export function messageWithCell({ cell, cellLine, message }: Location & { message: string }): string {
  return cell && cellLine ? `${wordsFor({ cell, cellLine })}: ${message}` : message;
}

export function placeOf(span: Span, piece: Piece | undefined): Location {
  const { source, start, end } = piece?.notebook?.spanOf(span) ?? span;
  const linesAhead = piece?.line ?? 0;
  const document = documents.get(source) ?? TextDocument.create(source.uri, "", 0, source.text);
  documents.set(source, document);
  const from = document.positionAt(start);
  const to = document.positionAt(end);
  return {
    file: shownPath(pathOf(source.uri) ?? source.uri),
    line: from.line + linesAhead + 1,
    column: from.character + 1,
    endLine: to.line + linesAhead + 1,
    endColumn: to.character + 1,
    ...piece?.notebook?.placeOf(span.start),
  };
}
