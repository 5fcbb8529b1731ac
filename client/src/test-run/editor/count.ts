import { ProgressLocation, window } from "vscode";
import { plain } from "../../plain";
import { failureOf } from "../sending/failures";
import { countTokens } from "../sending/transport";
import type { Account } from "./account";
import { type Cursor, notesOf, type Preparer } from "./preparer";

export async function countRequest(preparer: Preparer, account: Account, cursor: Cursor): Promise<void> {
  const found = await preparer.find("request", cursor);
  const connection = found && (await account.connectOrAsk());
  const ready = connection && (await preparer.prepare({ origin: found.origin, answers: {} }, "count"));
  if (!ready || !(await preparer.confirmDetour(ready, connection.origin))) return;
  const controller = new AbortController();
  const options = { location: ProgressLocation.Notification, title: "Counting tokens…", cancellable: true };
  try {
    const count = await window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => controller.abort());
      return countTokens({ connection, request: ready.request, signal: controller.signal });
    });
    const sentences = [`${count.toLocaleString("en")} input tokens.`, ...notesOf(ready, connection.origin)];
    void window.showInformationMessage(plain(sentences.join(" ")));
  } catch (error) {
    const { what, nextStep, detail, remedy } = failureOf(error, connection);
    if (!controller.signal.aborted) account.offerRemedy(new Error(`${what} ${nextStep} (${detail})`), remedy);
  }
}
