import type { ExtensionContext, LogOutputChannel } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { anthropicVariablesUnset } from "./environment";
import { LANGUAGES } from "./languages";

export async function startClient(context: ExtensionContext, log: LogOutputChannel): Promise<LanguageClient> {
  const client = new LanguageClient(
    "toolcheck",
    "Toolcheck",
    {
      module: context.asAbsolutePath("dist/server.js"),
      transport: TransportKind.ipc,
      options: { env: anthropicVariablesUnset(process.env) },
    },
    { documentSelector: LANGUAGES.map((language) => ({ language })), outputChannel: log },
  );
  await client.start();
  return client;
}
