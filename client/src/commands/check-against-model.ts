import { commands, Uri, window } from "vscode";
import { counted } from "../../../server/src/common/text";
import type { Breakage } from "../../../server/src/lsp/protocol";
import { plain } from "../plain";
import type { Server } from "../server";

/** Without arguments it takes the active document and asks for the model. A null model ends the check. */
export async function checkAgainstModel(
  server: Server,
  uri = window.activeTextEditor?.document.uri.toString(),
  named?: string | null,
): Promise<void> {
  if (uri === undefined) return inform("Put the cursor in the file that holds the request first.");
  const model = named === undefined ? await pickModel(server, uri) : named;
  if (model === undefined) return;
  const breakages = await server.request("toolcheck/checkAgainstModel", { uri, model });
  if (model === null) return;
  if (breakages.length > 0) await offerFixes(server, model, breakages);
  else inform(`Toolcheck found nothing here that a switch to ${model} would break.`);
}

async function pickModel(server: Server, uri: string): Promise<string | null | undefined> {
  const status = await server.request("toolcheck/status", { uri });
  if (!status?.requests) {
    inform("Toolcheck recognises no request in this document.");
    return undefined;
  }
  const models = await server.request("toolcheck/models", { uri });
  const items = [
    ...(status.switchTo ? [{ label: plain(`End the check against ${status.switchTo}`), model: null }] : []),
    ...models.map(({ id, name }) => ({ label: plain(id), description: plain(name), model: id })),
  ];
  const options = { title: "Check Against Another Model", placeHolder: "Choose a model", matchOnDescription: true };
  return (await window.showQuickPick(items, options))?.model;
}

/** The findings also stay in the document and in Problems, so the list is only a way in. */
async function offerFixes(server: Server, model: string, breakages: Breakage[]): Promise<void> {
  const items = breakages.map(({ message, location, fixes }) => ({
    label: plain(message),
    detail: plain(`Line ${location.range.start.line + 1} · ${fixes[0] ?? "No quick fix"}`),
    location,
    fixes,
  }));
  const title = `A switch to ${model} would cause ${counted(items.length, "problem")}`;
  const picked = await window.showQuickPick(items, { title, placeHolder: "Choose one to see its fixes" });
  if (!picked) return;
  const { uri, range } = picked.location;
  const selection = (await server.start()).protocol2CodeConverter.asRange(range);
  await window.showTextDocument(Uri.parse(uri), { selection });
  if (picked.fixes.length > 0) await commands.executeCommand("editor.action.quickFix");
}

/** A model's id may come from a repository's toolcheck.json. */
function inform(text: string): void {
  void window.showInformationMessage(plain(text));
}
