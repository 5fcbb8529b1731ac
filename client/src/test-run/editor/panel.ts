import { isDeepStrictEqual } from "node:util";
import { Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { pageOf } from "../page";
import type { Intent, Item, PanelMessage, RunView, Update } from "../view";

const FRAME_MS = 50;

export interface PanelContent {
  view(): RunView;
  act(intent: Intent, step: number): void;
}

/** A webview that shows one run at a time. */
export class Panel {
  private readonly panel: WebviewPanel;
  private content: PanelContent | undefined;
  private shown: Item[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(extensionUri: Uri, onClose: () => void) {
    const dist = Uri.joinPath(extensionUri, "dist");
    this.panel = window.createWebviewPanel("toolcheck.testRun", "Test run", ViewColumn.Beside, {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      localResourceRoots: [dist],
      // A result that is half typed must outlast a look at another tab.
      retainContextWhenHidden: true,
    });
    const { webview } = this.panel;
    const resource = (name: string): string => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
    webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message));
    webview.html = pageOf({ script: resource("panel.js"), style: resource("panel.css"), source: webview.cspSource });
    this.panel.onDidDispose(() => {
      this.content = undefined;
      onClose();
    });
  }

  show(title: string, content: PanelContent): void {
    this.content = content;
    this.panel.title = title;
    this.reveal();
    this.refresh();
  }

  reveal(): void {
    this.panel.reveal();
  }

  /** Many changes within one frame make one update. */
  refresh(): void {
    this.timer ??= setTimeout(() => this.post(), FRAME_MS);
  }

  dispose(): void {
    this.panel.dispose();
  }

  private receive(message: PanelMessage): void {
    if (message.kind === "ready") this.shown = [];
    else this.content?.act(message, message.step);
    this.refresh();
  }

  private post(): void {
    this.timer = undefined;
    if (!this.content) return;
    const view = this.content.view();
    const changed = view.items.findIndex((item, index) => !isDeepStrictEqual(item, this.shown[index]));
    const keep = changed < 0 ? view.items.length : changed;
    this.shown = view.items;
    void this.panel.webview.postMessage({ ...view, keep, items: view.items.slice(keep) } satisfies Update);
  }
}
