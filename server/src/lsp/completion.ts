import {
  CompletionItemTag,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
  type ServerCapabilities,
} from "vscode-languageserver";
import { complete, TRIGGER_CHARACTERS } from "../features/completion/completion";
import { newRequest } from "../features/refactorings/new-request";
import { rangeIn } from "./convert";
import { onRequest, type Session } from "./session";

export function registerCompletion(session: Session): ServerCapabilities {
  const { connection, client, workspace } = session;
  const takesSnippets = client.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  connection.onCompletion(({ textDocument, position }) => {
    const document = workspace.document(textDocument.uri);
    if (!document) return null;
    const { file, text, project, analysis } = document;
    const completions = complete(file, text.offsetAt(position), project, analysis);
    if (!completions) return null;
    const range = rangeIn(text, completions.range);
    return completions.items.map((item, index) => {
      const snippet = takesSnippets ? item.snippet : undefined;
      return {
        label: item.label,
        kind: item.kind,
        detail: item.detail,
        documentation: item.documentation && { kind: MarkupKind.Markdown, value: item.documentation },
        tags: item.deprecated ? [CompletionItemTag.Deprecated] : undefined,
        filterText: item.filterText,
        sortText: String(index).padStart(4, "0"),
        textEdit: { range, newText: snippet ?? item.text },
        insertTextFormat: snippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        insertTextMode: InsertTextMode.adjustIndentation,
      };
    });
  });
  onRequest(session, "toolcheck/newRequest", ({ languageId }) => newRequest(languageId)?.snippet ?? null);
  return { completionProvider: { triggerCharacters: TRIGGER_CHARACTERS } };
}
