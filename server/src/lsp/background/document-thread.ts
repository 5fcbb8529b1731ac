import { Worker } from "node:worker_threads";
import {
  type CancellationToken,
  createMessageConnection,
  type Disposable,
  type InitializeParams,
  InitializeRequest,
  type MessageConnection,
  PortMessageReader,
  PortMessageWriter,
} from "vscode-languageserver/node";
import type { TextDocument, TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import type { OpenDocument } from "../document";
import { uriKey } from "../uris";
import type { Workspace } from "../workspace";
import { copyOf, EDITED, NEWS, REPORT } from "./mirror";
import type { Report } from "./report";

/** The `workerData` that tells such a thread from one that takes jobs. */
export const DOCUMENT_THREAD = "document";

/** How long an unused thread stays before it gives its memory back. */
const LINGER_MS = 60_000;
/** How long a stale check may run on, which is about what a new thread takes to get up to speed. */
const PATIENCE_MS = 250;
/** What a check makes of a large document then dies young, instead of being copied to the old generation first. */
const YOUNG_GENERATION_MB = 192;

/** A server of its own for one large document. It gets the text once, and after that only the edits. */
export class DocumentThread {
  private isEnded = false;
  /** Why it ended by itself, as for want of memory. */
  private failure: Error | undefined;
  private readonly worker = new Worker(__filename, {
    workerData: DOCUMENT_THREAD,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  private readonly connection: MessageConnection;
  private readonly listener: Disposable;
  /** The keys that it has not been told of. Undefined for all. */
  private changed: Set<string> | undefined;
  private sent: TextDocument | undefined;
  private keepsValues = false;
  private questions = 0;
  private reports = 0;
  /** Every answer starts it anew. */
  private readonly linger = setTimeout(() => this.endIfIdle(), LINGER_MS);

  constructor(
    private readonly uri: string,
    private readonly workspace: Workspace,
    client: InitializeParams,
    private readonly onEnd: () => void,
  ) {
    this.worker.on("error", (error: Error) => {
      this.failure = error;
      this.end();
    });
    this.connection = createMessageConnection(new PortMessageReader(this.worker), new PortMessageWriter(this.worker));
    this.connection.listen();
    this.connection.sendRequest(InitializeRequest.type, { ...client, processId: null }).catch(() => undefined);
    this.listener = workspace.onChange(({ keys }) => {
      if (!keys) this.changed = undefined;
      for (const key of keys ?? []) this.changed?.add(key);
      if (workspace.text(uri) !== this.sent || !workspace.document(uri)?.isLarge) this.end();
    });
  }

  edit(changes: TextDocumentContentChangeEvent[], version: number): void {
    void this.connection.sendNotification(EDITED, { uri: this.uri, changes, version });
  }

  /** Passes on a request of the editor's. Null when the thread ends first. */
  async ask<Result>(method: string, params: object, token: CancellationToken): Promise<Result | null> {
    this.questions++;
    return this.send<Result>(method, params, token).finally(() => this.questions--);
  }

  /** Null when it is cancelled, or the thread ends first. */
  async report(token: CancellationToken): Promise<Report | null> {
    let patience: NodeJS.Timeout | undefined;
    const onStale = token.onCancellationRequested(() => {
      // A thread that can reuse its values is done with the next text sooner than a new one would be.
      patience = setTimeout(() => this.keepsValues || this.questions > 0 || this.end(), PATIENCE_MS);
    });
    this.reports++;
    try {
      const report = await this.send<Report & { keepsValues: boolean }>(REPORT.method, { uri: this.uri }, token);
      if (report) this.keepsValues = report.keepsValues;
      return report;
    } finally {
      this.reports--;
      onStale.dispose();
      clearTimeout(patience);
    }
  }

  endIfIdle(): void {
    if (this.questions + this.reports === 0) this.end();
  }

  private async send<Result>(method: string, params: object, token: CancellationToken): Promise<Result | null> {
    this.tellNews();
    try {
      return await this.connection.sendRequest<Result>(method, params, token);
    } catch (error) {
      if (this.isEnded && !this.failure) return null;
      throw this.failure ?? error;
    } finally {
      if (!this.isEnded) this.linger.refresh();
    }
  }

  private tellNews(): void {
    const { uri, workspace, changed } = this;
    const own = workspace.document(uri);
    const isWanted = (document: OpenDocument): boolean =>
      document === own ? !this.sent : document.file.text.length <= MAX_PROGRAM_LENGTH;
    const keys = [...(changed ?? [])];
    const documents = changed ? keys.flatMap((key) => workspace.document(key) ?? []) : workspace.documents();
    void this.connection.sendNotification(NEWS, {
      uri,
      switchTo: own?.switchTo,
      roots: changed ? undefined : workspace.roots,
      closed: keys.filter((key) => key !== uriKey(uri)),
      copies: documents.filter(isWanted).map(copyOf),
    });
    this.changed = new Set();
    this.sent = workspace.text(uri);
  }

  private end(): void {
    if (this.isEnded) return;
    this.isEnded = true;
    clearTimeout(this.linger);
    this.listener.dispose();
    this.connection.dispose();
    void this.worker.terminate();
    this.onEnd();
  }
}
