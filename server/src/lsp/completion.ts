import {
  type CompletionItem,
  CompletionItemTag,
  CompletionRequest,
  InsertTextFormat,
  InsertTextMode,
  type MarkupContent,
  MarkupKind,
  type ServerCapabilities,
} from "vscode-languageserver";
import { complete, TRIGGER_CHARACTERS } from "../features/completion/completion";
import type { Completion } from "../features/completion/spelling";
import { newRequest } from "../features/refactorings/new-request";
import { rangeIn } from "./convert";
import { onDocumentRequest, onRequest, type Session } from "./session";

export function registerCompletion(session: Session): ServerCapabilities {
  const { connection, client, workspace } = session;
  const { completionItem, completionList } = client.capabilities.textDocument?.completion ?? {};
  const { snippetSupport, resolveSupport } = completionItem ?? {};
  const sharesRange = completionList?.itemDefaults?.includes("editRange");
  // Documentation is most of a list's size, and an editor shows only that of the selected item.
  // The editor would not ask a large document's thread.
  const asksLater = session.large && resolveSupport?.properties.includes("documentation");
  let latest: Completion[] = [];
  onDocumentRequest(session, CompletionRequest.type, ({ textDocument, position }) => {
    const document = workspace.document(textDocument.uri);
    if (!document) return null;
    const { file, text, project, analysis } = document;
    const completions = complete(file, text.offsetAt(position), project, analysis);
    if (!completions) return null;
    latest = completions.items;
    const range = rangeIn(text, completions.range);
    const items = latest.map((item, index): CompletionItem => {
      const snippet = snippetSupport ? item.snippet : undefined;
      const newText = snippet ?? item.text;
      return {
        label: item.label,
        kind: item.kind,
        detail: item.detail,
        documentation: asksLater ? undefined : documentationOf(item),
        tags: item.deprecated ? [CompletionItemTag.Deprecated] : undefined,
        filterText: item.filterText,
        sortText: String(index).padStart(4, "0"),
        textEdit: sharesRange ? undefined : { range, newText },
        textEditText: sharesRange ? newText : undefined,
        insertTextFormat: snippet ? InsertTextFormat.Snippet : undefined,
        insertTextMode: newText.includes("\n") ? InsertTextMode.adjustIndentation : undefined,
      };
    });
    return sharesRange ? { isIncomplete: false, itemDefaults: { editRange: range }, items } : items;
  });
  connection.onCompletionResolve((item) => {
    const offered = latest[Number(item.sortText)];
    return !item.documentation && offered?.label === item.label
      ? { ...item, documentation: documentationOf(offered) }
      : item;
  });
  onRequest(session, "toolcheck/newRequest", ({ languageId }) => newRequest(languageId)?.snippet ?? null);
  return { completionProvider: { triggerCharacters: TRIGGER_CHARACTERS, resolveProvider: true } };
}

function documentationOf({ documentation }: Completion): MarkupContent | undefined {
  return documentation ? { kind: MarkupKind.Markdown, value: documentation } : undefined;
}
