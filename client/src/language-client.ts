import { type ExtensionContext, type LogOutputChannel, Uri } from "vscode";
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from "vscode-languageclient/node";
import { anthropicVariablesUnset } from "./environment";
import { isCopy, LANGUAGES } from "./languages";
import type { ServerState } from "./server";

interface Listener {
  stateChanged(state: ServerState): void;
  checked(uri: Uri): void;
}

const STATES: Record<State, ServerState> = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.StartFailed]: "stopped",
  [State.Stopped]: "stopped",
};

export function createClient(context: ExtensionContext, log: LogOutputChannel, listener: Listener): LanguageClient {
  const client = new LanguageClient(
    "toolcheck",
    "Toolcheck",
    {
      module: context.asAbsolutePath("dist/server.js"),
      transport: TransportKind.ipc,
      options: { env: anthropicVariablesUnset(process.env) },
    },
    {
      documentSelector: LANGUAGES.map((language) => ({ language })),
      initializationOptions: { extension: true },
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        didOpen: async (document, next) => (isCopy(document.uri) ? undefined : next(document)),
        async provideDiagnostics(document, previousResultId, token, next) {
          const report = await next(document, previousResultId, token);
          listener.checked(document instanceof Uri ? document : document.uri);
          return report;
        },
      },
    },
  );
  client.onDidChangeState(({ newState }) => listener.stateChanged(STATES[newState]));
  return client;
}
