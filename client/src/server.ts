import { EventEmitter, type ExtensionContext, type LogOutputChannel, type Uri, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { ParamsOf, Requests, ResultOf } from "../../server/src/lsp/protocol";

export type ServerState = "idle" | "starting" | "running" | "stopped";

/** The language server. No process runs, and no protocol code is loaded, until something needs it. */
export class Server {
  readonly log: LogOutputChannel = window.createOutputChannel("Toolcheck", { log: true });
  state: ServerState = "idle";
  private client: Promise<LanguageClient> | undefined;
  private restarting: Promise<void> | undefined;
  private readonly stateChanges = new EventEmitter<void>();
  private readonly checks = new EventEmitter<Uri>();
  readonly onStateChange = this.stateChanges.event;
  /** Fires with each document whose findings have just arrived. */
  readonly onChecked = this.checks.event;

  constructor(private readonly context: ExtensionContext) {
    context.subscriptions.push(this.log, this.stateChanges, this.checks);
  }

  /** Starts the server unless it runs already. The client restarts a crashed one itself, unless it keeps crashing. */
  async start(): Promise<LanguageClient> {
    this.client ??= import("./language-client").then(({ createClient }) =>
      createClient(this.context, this.log, {
        checked: (uri) => this.checks.fire(uri),
        stateChanged: (state) => {
          this.state = state;
          this.stateChanges.fire();
        },
      }),
    );
    const client = await this.client;
    await client.start();
    return client;
  }

  /** Starts the server if needed. It has every open document's latest text before it answers. */
  async request<Method extends keyof Requests>(method: Method, params: ParamsOf<Method>): Promise<ResultOf<Method>> {
    return (await this.start()).sendRequest(method, params);
  }

  restart(): Promise<void> {
    this.restarting ??= this.stop()
      .then(async () => {
        await this.start();
      })
      .finally(() => {
        this.restarting = undefined;
      });
    return this.restarting;
  }

  async stop(): Promise<void> {
    // The client refuses to stop while it starts.
    if (this.state === "starting") await this.start().catch(() => undefined);
    const client = this.client;
    this.client = undefined;
    // A server that hangs is killed, and one that never started has nothing to stop. The client logs both.
    await (await client)?.dispose().catch(() => undefined);
  }
}
