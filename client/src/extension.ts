import { commands, type ExtensionContext } from "vscode";
import { Server } from "./server";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const started = new Server(context);
  server = started;
  context.subscriptions.push(commands.registerCommand("toolcheck.showLog", () => started.log.show()));
  void started.start();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
