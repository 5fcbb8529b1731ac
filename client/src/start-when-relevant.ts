import { Disposable, type TextDocument, workspace } from "vscode";
import { signFilter } from "../../server/src/integrations";
import { looksRelevant } from "../../server/src/readers/relevance";
import { isCopy, LANGUAGES } from "./languages";
import type { Server } from "./server";

/** Looking means scanning the whole text, so edits are gathered for this long. */
const TYPING_PAUSE_MS = 300;
const [inScripts, inPython] = [signFilter("typescript"), signFilter("python")];

/** Starts the server for the first document that may hold something for it. A window with none runs no server. */
export function startWhenRelevant(server: Server): Disposable {
  const edited = new Set<TextDocument>();
  const consider = (documents: readonly TextDocument[]): void => {
    // The client logs a failed start, and the status item shows it.
    if (documents.some(isRelevant)) server.start().catch(() => undefined);
  };
  const watching = Disposable.from(
    server.onStateChange(() => watching.dispose()),
    workspace.onDidOpenTextDocument((document) => consider([document])),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (edited.size === 0)
        setTimeout(() => {
          consider([...edited]);
          edited.clear();
        }, TYPING_PAUSE_MS);
      edited.add(document);
    }),
  );
  consider(workspace.textDocuments);
  return watching;
}

function isRelevant(document: TextDocument): boolean {
  if (!LANGUAGES.includes(document.languageId) || isCopy(document.uri)) return false;
  const { languageId, uri } = document;
  const text = document.getText();
  if (uri.path.endsWith("/toolcheck.json") || looksRelevant(text)) return true;
  return languageId === "python"
    ? inPython(text, uri.path)
    : /^(java|type)script/.test(languageId) && inScripts(text, uri.path);
}
