import { type Range, Uri, ViewColumn, window, workspace } from "vscode";
import type { Location, WorkspaceEdit } from "vscode-languageserver-types";
import type { Server } from "../../server";

/** The language server, as test runs use it. */
export class Engine {
  readonly ask: Server["request"] = (method, params) => this.server.request(method, params);

  constructor(private readonly server: Server) {}

  /** The server knows only open documents, and the user may have closed this one since the run began. */
  async open(uri: string): Promise<void> {
    await workspace.openTextDocument(Uri.parse(uri));
  }

  async apply(edit: WorkspaceEdit): Promise<boolean> {
    const { protocol2CodeConverter } = await this.server.start();
    return workspace.applyEdit(await protocol2CodeConverter.asWorkspaceEdit(edit));
  }

  async reveal({ uri, range }: Location): Promise<void> {
    const { protocol2CodeConverter } = await this.server.start();
    await this.show(uri, protocol2CodeConverter.asRange(range));
  }

  /** Shows a document where it already is, and so never on top of the panel. */
  async show(uri: string, selection?: Range): Promise<void> {
    const shown = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
    const viewColumn = (shown ?? window.visibleTextEditors[0])?.viewColumn ?? ViewColumn.One;
    await window.showTextDocument(Uri.parse(uri), { viewColumn, selection });
  }
}
