import { existsSync, readdirSync } from "node:fs";
import type { Diagnostic, Range } from "vscode-languageserver";
import { failureFinding } from "../../check/analysis";
import { analysePieces } from "../../check/pieces";
import { pathOf } from "../../disk/paths";
import { readPieces } from "../../disk/pieces";
import { isIrrelevant } from "../../disk/skim";
import type { Surroundings } from "../../disk/workspace";
import { readerFor } from "../../readers";
import { type NotebookFile, wordsFor } from "../../readers/notebook/file";
import { isInOtherProject } from "../../readers/relevance";
import type { Finding } from "../../rules/finding";
import type { Span } from "../../values/value";
import { Converter } from "../convert";
import { diagnosticOf, diagnosticsOf, MAX_DIAGNOSTICS } from "../findings";
import { dependenciesOf, isConfig } from "../uris";
import type { Report } from "./report";

/** The errors and warnings of a file on disk. Hints are left out: they show only in an open document. */
export function reportOnClosed(uri: string, { files, settings, ignored, config }: Surroundings): Report {
  const report: Report = { uri, diagnostics: [], dependencies: [] };
  const convert = new Converter();
  if (isConfig(uri))
    return { ...report, diagnostics: config?.uri === uri ? diagnosticsOf(config.findings, convert) : [] };
  const path = pathOf(uri);
  if (ignored || path === undefined || !existsSync(path)) return report;
  try {
    const reader = readerFor({ uri });
    if (!reader) {
      // The walk gives a folder only when it could not list it. Trying again tells why, or that it is mended.
      readdirSync(path);
      return report;
    }
    // One search answers for all the programs of a project, so none need be read on its own.
    if ((reader.lower && isInOtherProject({ uri, text: "" }, files)) || isIrrelevant(path)) return report;
    for (const { piece, analysis } of analysePieces(uri, readPieces(path, reader), { files, settings })) {
      const { line, notebook } = piece;
      const problems = analysis.findings().filter(({ level }) => level !== "hint");
      report.diagnostics.push(
        ...diagnosticsOf(notebook ? problems.map((each) => inFile(each, notebook)) : problems, convert).map(
          (diagnostic) => lowered(diagnostic, line),
        ),
      );
      report.dependencies.push(...dependenciesOf(analysis));
      if (report.diagnostics.length >= MAX_DIAGNOSTICS) break;
    }
  } catch (error) {
    report.diagnostics.push(diagnosticOf(failureFinding({ uri, text: "" }, error), convert));
  }
  return report;
}

function inFile(finding: Finding, notebook: NotebookFile): Finding {
  const moved = <Moved extends Span>(span: Moved): Moved =>
    span.source.uri === finding.source.uri ? { ...span, ...notebook.spanOf(span) } : span;
  const message = `${wordsFor(notebook.placeOf(finding.start))}: ${finding.message}`;
  return { ...moved(finding), message, related: finding.related.map(moved) };
}

/** Moves a diagnostic from a piece of a file to the file's own lines. */
function lowered(diagnostic: Diagnostic, lines: number): Diagnostic {
  const ranges: Range[] = [
    diagnostic.range,
    ...(diagnostic.relatedInformation ?? []).map(({ location }) => location.range),
  ];
  for (const { start, end } of ranges) {
    start.line += lines;
    end.line += lines;
  }
  return diagnostic;
}
