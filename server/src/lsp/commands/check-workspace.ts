import {
  type CancellationToken,
  DiagnosticSeverity,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver";
import { counted } from "../../common/text";
import type { Report } from "../background/report";
import { inBackground } from "../background/thread";
import type { WorkspaceSummary } from "../protocol";
import type { Session } from "../session";
import { touches, uriKey } from "../uris";

/** Lists the problems of every file in the workspace, and keeps the listed files up to date afterwards. */
export class WorkspaceCheck {
  /** By key: the files in which the last check found something. */
  private readonly listed = new Map<string, Pick<Report, "uri" | "dependencies">>();
  private readonly stale = new Set<string>();
  private running: AbortController | undefined;
  private isRechecking = false;

  constructor(private readonly session: Session) {
    session.workspace.onChange(({ keys }) => {
      for (const [key, { uri, dependencies }] of this.listed)
        if ((!keys || touches(keys, [key, ...dependencies])) && !session.diagnostics.covers(uri)) this.stale.add(uri);
      if (this.stale.size > 0 && !this.isRechecking) void this.recheck();
    });
    // Editors keep pulled and pushed diagnostics side by side, so each would show twice.
    session.diagnostics.onFirstPull((uri) => {
      if (this.listed.has(uriKey(uri))) void session.connection.sendDiagnostics({ uri, diagnostics: [] });
    });
  }

  async run(token: CancellationToken): Promise<WorkspaceSummary | null> {
    const { connection, workspace } = this.session;
    this.running?.abort();
    const running = new AbortController();
    this.running = running;
    token.onCancellationRequested(() => running.abort());
    const progress = await connection.window.createWorkDoneProgress();
    progress.token.onCancellationRequested(() => running.abort());
    progress.begin("Checking the workspace", 0, undefined, true);

    for (const { uri } of this.listed.values()) this.publish({ uri, diagnostics: [] });
    this.listed.clear();
    const summary = { files: 0, errors: 0, warnings: 0 };
    try {
      for await (const { reports, done, total } of inBackground(undefined, workspace, running.signal)) {
        running.signal.throwIfAborted();
        for (const report of reports) this.list(report, summary);
        progress.report(Math.floor((100 * done) / Math.max(total, 1)), `${done} of ${total} files`);
      }
    } catch (error) {
      if (running.signal.aborted) return null;
      throw error;
    } finally {
      progress.done();
    }
    void connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Info,
      message: wordsFor(summary),
    });
    return summary;
  }

  private list(report: Report, summary: WorkspaceSummary): void {
    const number = (level: DiagnosticSeverity): number =>
      report.diagnostics.filter(({ severity }) => severity === level).length;
    const [errors, warnings] = [number(DiagnosticSeverity.Error), number(DiagnosticSeverity.Warning)];
    summary.files++;
    summary.errors += errors;
    summary.warnings += warnings;
    if (errors + warnings > 0) this.keep(report);
  }

  private keep(report: Report): void {
    this.listed.set(uriKey(report.uri), { uri: report.uri, dependencies: report.dependencies });
    this.publish(report);
  }

  private publish({ uri, diagnostics }: Pick<Report, "uri" | "diagnostics">): void {
    if (!this.session.diagnostics.covers(uri)) void this.session.connection.sendDiagnostics({ uri, diagnostics });
  }

  private async recheck(): Promise<void> {
    const { connection, workspace, inbox } = this.session;
    this.isRechecking = true;
    try {
      await inbox.drained();
      while (this.stale.size > 0) {
        const uris = [...this.stale];
        this.stale.clear();
        for await (const { reports } of inBackground(uris, workspace)) for (const report of reports) this.keep(report);
      }
    } catch (error) {
      connection.console.error(`The workspace's problems could not be brought up to date: ${error}`);
    } finally {
      this.isRechecking = false;
    }
  }
}

function wordsFor({ files, errors, warnings }: WorkspaceSummary): string {
  if (files === 0) return "Toolcheck found no file to check. It reads the workspace's folders on disk.";
  return `Toolcheck checked ${counted(files, "file")}: ${counted(errors, "error")} and ${counted(warnings, "warning")}.`;
}
