import { type CancellationToken, type ExtensionContext, type LogOutputChannel, window } from "vscode";
import type { LanguageClient, RequestParam, RequestType } from "vscode-languageclient/node";

/** The language server. No process runs, and no protocol code is loaded, until something needs it. */
export class Server {
  readonly log: LogOutputChannel = window.createOutputChannel("Toolcheck", { log: true });
  private client: Promise<LanguageClient> | undefined;

  constructor(private readonly context: ExtensionContext) {
    context.subscriptions.push(this.log);
  }

  /** Starts the server unless it runs already. */
  start(): Promise<LanguageClient> {
    this.client ??= import("./language-client").then(({ startClient }) => startClient(this.context, this.log));
    return this.client;
  }

  /** Starts the server if needed. It has every open document's latest text before it answers. */
  async request<Params, Result>(
    type: RequestType<Params, Result, unknown>,
    params: NoInfer<RequestParam<Params>>,
    token?: CancellationToken,
  ): Promise<Result> {
    return (await this.start()).sendRequest(type, params, token);
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await (await client)?.dispose();
  }
}
