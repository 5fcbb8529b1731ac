import { NotificationType, RequestType, type ServerCapabilities } from "vscode-languageserver";
import { TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import type { TextFile } from "../../readers/reader";
import type { Range } from "../../values/value";
import type { OpenDocument } from "../document";
import { cellOf } from "../notebook";
import type { Session } from "../session";
import { type Report, reportOnOpen } from "./report";

/** What has changed in the workspace since a large document's thread last heard of it. */
export interface News {
  /** The large document. */
  uri: string;
  switchTo: string | undefined;
  /** Set when everything is to be read afresh. The copies are then all the other open documents. */
  roots: string[] | undefined;
  /** The keys of the files that were closed, or changed on disk. */
  closed: string[];
  copies: Copy[];
}

interface Copy extends TextFile {
  version: number;
  cells: (Range & { uri: string; version: number })[] | undefined;
}

interface Edited {
  uri: string;
  changes: TextDocumentContentChangeEvent[];
  version: number;
}

export const NEWS = new NotificationType<News>("news");
export const EDITED = new NotificationType<Edited>("edited");
/** Null when it was cancelled. */
export const REPORT = new RequestType<{ uri: string }, (Report & { keepsValues: boolean }) | null, void>("report");

export function copyOf({ file, version, cells }: OpenDocument): Copy {
  return { ...file, version, cells: cells?.map(({ uri, version, start, end }) => ({ uri, version, start, end })) };
}

/** On a large document's thread: keeps its workspace in step with the main thread's, and reports on the document. */
export function registerMirror({ connection, workspace, inbox }: Session): ServerCapabilities {
  connection.onNotification(NEWS, ({ uri, switchTo, roots, closed, copies }) => {
    if (roots) {
      for (const { file } of workspace.documents()) if (file.uri !== uri) workspace.close(file.uri);
      workspace.setRoots(roots);
    }
    for (const key of closed) workspace.close(key);
    for (const { uri, languageId = "", version, text, cells } of copies)
      workspace.update(
        TextDocument.create(uri, languageId, version, text),
        cells?.map((cell) =>
          cellOf(TextDocument.create(cell.uri, "", cell.version, text.slice(cell.start, cell.end)), cell),
        ),
      );
    if (workspace.document(uri)?.switchTo !== switchTo) workspace.setSwitch(uri, switchTo);
  });
  connection.onNotification(EDITED, ({ uri, changes, version }) => {
    const text = workspace.text(uri);
    if (text) workspace.update(TextDocument.update(text, changes, version));
  });
  connection.onRequest(REPORT, async ({ uri }, token) => {
    await inbox.drained();
    if (token.isCancellationRequested) return null;
    workspace.document(uri)?.analysis();
    // An edit that came during the reading spares the rules.
    await inbox.drained();
    const document = workspace.document(uri);
    if (token.isCancellationRequested || !document) return null;
    return { ...reportOnOpen(document, workspace.convert), keepsValues: document.afterEdit !== undefined };
  });
  return {};
}
