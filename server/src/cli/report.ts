import { TextDocument } from "vscode-languageserver-textdocument";
import { pathOf, relativePath } from "../disk/paths";
import type { Level } from "../request/settings";
import type { Finding } from "../rules/finding";
import type { Source } from "../values/source";
import type { Span } from "../values/value";
import { type Excerpt, excerptOf, withoutCredentials } from "./excerpt";

/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A finding as plain data, which keeps none of its file in memory. */
export interface Diagnostic extends Place {
  severity: Level;
  rule: string;
  message: string;
  related?: (Place & { message: string })[];
  /** The grade of the fix that `--fix` would apply. */
  fix?: "safe" | "unsafe";
  excerpt?: Excerpt;
}

export interface Summary {
  files: number;
  requests: number;
  /** The requests whose model, tools or messages the text does not wholly decide. */
  partialRequests: number;
  /** Tools and messages that stand outside any request. */
  fragments: number;
  errors: number;
  warnings: number;
  hints: number;
  fixed: number;
}

/** Prints diagnostics as they come, so that memory does not grow with their number. */
export interface Format {
  wantsExcerpts?: true;
  diagnostic(diagnostic: Diagnostic): string;
  start(): string;
  end(summary: Summary): string;
}

const documents = new WeakMap<Source, TextDocument>();

/** `linesAhead` counts the lines of the file that come before the finding's source. */
export function diagnosticOf(finding: Finding, linesAhead: number, withExcerpt: boolean): Diagnostic {
  const place = (span: Span): Place => placeOf(span, span.source === finding.source ? linesAhead : 0);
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

function placeOf({ source, start, end }: Span, linesAhead: number): Place {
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
  };
}
