import { type Disposable, env, Uri, ViewColumn, window, workspace } from "vscode";
import { PREVIEW_SCHEME } from "../../languages";
import { plain } from "../../plain";
import { curlOf, previewOf } from "../preview";
import type { Account } from "./account";
import { type Cursor, notesOf, type Preparer, type Ready } from "./preparer";

/** The two ways to see a request without sending it. Neither touches the key. */
export class Previews implements Disposable {
  private readonly texts = new Map<string, string>();
  private shown = 0;
  private readonly subscriptions = [
    workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
      provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
    }),
    workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
  ];

  constructor(
    private readonly preparer: Preparer,
    private readonly account: Account,
  ) {}

  async show(cursor: Cursor): Promise<void> {
    const destination = this.account.destination();
    const ready = await this.prepare(cursor);
    if (!ready) return;
    const uri = Uri.from({ scheme: PREVIEW_SCHEME, path: `/${++this.shown}/Request preview.jsonc` });
    this.texts.set(uri.toString(), previewOf(ready.request, destination, notesOf(ready, destination.origin)));
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preview: true });
  }

  async copyAsCurl(cursor: Cursor): Promise<void> {
    const destination = this.account.destination();
    const ready = await this.prepare(cursor);
    if (!ready) return;
    await env.clipboard.writeText(curlOf(ready.request, destination));
    const notes = notesOf(ready, destination.origin);
    void window.showInformationMessage(plain(["Copied. It takes the key from ANTHROPIC_API_KEY.", ...notes].join(" ")));
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async prepare(cursor: Cursor): Promise<Ready | undefined> {
    const found = await this.preparer.find("request", cursor);
    return found && this.preparer.prepare({ origin: found.origin, answers: {} }, "send");
  }
}
