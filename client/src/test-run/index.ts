import { commands, type ExtensionContext } from "vscode";
import type { Server } from "../server";
import { Account } from "./editor/account";
import { countRequest } from "./editor/count";
import { Engine } from "./editor/engine";
import { locateApiError } from "./editor/locate";
import { type Cursor, Preparer } from "./editor/preparer";
import { Previews } from "./editor/previews";
import { Sender } from "./editor/sender";
import { oneAtATime } from "./one-at-a-time";

/** A lens passes its place to a command. From the palette, the cursor counts. */
export function registerTestRuns(context: ExtensionContext, server: Server): void {
  const account = new Account(context.secrets);
  const engine = new Engine(server);
  const preparer = new Preparer(engine);
  const previews = new Previews(preparer, account);
  const sender = new Sender(context.extensionUri, engine, preparer, account);
  const handlers: Record<string, (...cursor: Cursor) => Promise<unknown>> = {
    sendTestRequest: oneAtATime((...cursor) => sender.send("request", cursor)),
    tryTool: oneAtATime((...cursor) => sender.send("tool", cursor)),
    previewRequest: (...cursor) => previews.show(cursor),
    copyAsCurl: (...cursor) => previews.copyAsCurl(cursor),
    countTokens: oneAtATime((...cursor) => countRequest(preparer, account, cursor)),
    locateApiError: () => locateApiError(engine),
    setApiKey: () => account.setKey(),
    clearApiKey: () => account.clearKey(),
  };
  context.subscriptions.push(previews, sender);
  for (const [name, handler] of Object.entries(handlers))
    context.subscriptions.push(
      commands.registerCommand(`toolcheck.${name}`, (...cursor: Cursor) =>
        handler(...cursor).catch((error) => account.offerRemedy(error)),
      ),
    );
}
