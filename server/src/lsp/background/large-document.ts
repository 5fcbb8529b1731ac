import { failureFinding } from "../../features/analysis";
import type { OpenDocument } from "../document";
import { diagnosticOf } from "../findings";
import type { Workspace } from "../workspace";
import type { Report } from "./jobs";
import { inBackground } from "./thread";

const reports = new WeakMap<OpenDocument, Promise<Report | undefined>>();

/** Computed once for each state. Undefined when the document changes first, which also stops the work. */
export function reportOnLarge(document: OpenDocument, workspace: Workspace): Promise<Report | undefined> {
  const report = reports.get(document) ?? check(document, workspace);
  reports.set(document, report);
  return report;
}

async function check(document: OpenDocument, workspace: Workspace): Promise<Report | undefined> {
  const { file } = document;
  document.background = new AbortController();
  const { signal } = document.background;
  let report: Report | undefined;
  try {
    for await (const batch of inBackground([file.uri], workspace, signal)) report = batch.reports[0];
  } catch (error) {
    const diagnostics = [diagnosticOf(failureFinding(file, error), workspace.convert)];
    report = { uri: file.uri, diagnostics, dependencies: [] };
  }
  if (signal.aborted || !report) return undefined;
  document.dependencies = report.dependencies;
  return report;
}
