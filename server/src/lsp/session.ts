import {
  type CancellationToken,
  type Connection,
  type InitializeParams,
  LSPErrorCodes,
  type ProtocolRequestType,
  ResponseError,
  type TextDocumentIdentifier,
} from "vscode-languageserver";
import type { LargeDocuments } from "./background/large-documents";
import type { Diagnostics } from "./diagnostics";
import type { OpenDocument } from "./document";
import type { Inbox } from "./inbox";
import type { ParamsOf, Requests, ResultOf } from "./protocol";
import type { Workspace } from "./workspace";

/** What the features share while one editor is connected. */
export interface Session {
  connection: Connection;
  client: InitializeParams;
  workspace: Workspace;
  inbox: Inbox;
  diagnostics: Diagnostics;
  /** Absent on the thread of such a document. */
  large?: LargeDocuments;
}

/** Whether the client is Toolcheck's own VS Code extension, which brings commands of its own. */
export function isExtension({ initializationOptions }: InitializeParams): boolean {
  return initializationOptions?.extension === true;
}

/**
 * The document for a request that editors make unasked after every edit, such as lenses and inlay hints. There is
 * none when the request is stale by the time its turn comes, or when reading the document would hold up all others.
 */
export async function documentIfCheap(
  { workspace, inbox }: Session,
  { uri }: TextDocumentIdentifier,
  token: CancellationToken,
): Promise<OpenDocument | undefined> {
  const version = workspace.document(uri)?.version;
  await inbox.drained();
  const document = workspace.document(uri);
  return token.isCancellationRequested || document?.version !== version || document?.isLarge ? undefined : document;
}

/** Handles a request about one document: here, or on the document's thread if it is large. */
export function onDocumentRequest<Params extends { textDocument: TextDocumentIdentifier }, Result, Part, Options>(
  { connection, workspace, large }: Session,
  { method }: ProtocolRequestType<Params, Result, Part, void, Options>,
  handler: (params: Params, token: CancellationToken) => Result | Promise<Result>,
  isPassedOn: (params: Params) => boolean = () => true,
): void {
  connection.onRequest(method, (params: Params, token: CancellationToken) => {
    const document = workspace.document(params.textDocument.uri);
    if (large && document?.isLarge && isPassedOn(params)) return large.threadOf(document).ask(method, params, token);
    return token.isCancellationRequested
      ? new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.")
      : handler(params, token);
  });
}

export function onRequest<Method extends keyof Requests>(
  { connection }: Session,
  method: Method,
  handler: (params: ParamsOf<Method>, token: CancellationToken) => ResultOf<Method> | Promise<ResultOf<Method>>,
): void {
  connection.onRequest(method, handler);
}
