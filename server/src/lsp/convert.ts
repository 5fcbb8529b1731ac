import type * as lsp from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Change } from "../features/fixes";
import type { Source } from "../values/source";
import type { Range, Span } from "../values/value";

export function rangeIn(text: TextDocument, { start, end }: Range): lsp.Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}

export function offsetsIn(text: TextDocument, { start, end }: lsp.Range): Range {
  return { start: text.offsetAt(start), end: text.offsetAt(end) };
}

/** Turns the engine's offsets, in any file, into the protocol's lines and columns. */
export class Converter {
  private readonly closed = new WeakMap<Source, TextDocument>();

  constructor(
    /** An open document keeps its line starts up to date as it is edited, so they are never computed twice. */
    private readonly open: (uri: string) => TextDocument | undefined = () => undefined,
    private readonly supported: lsp.WorkspaceEditClientCapabilities = {},
  ) {}

  location(span: Span): lsp.Location {
    const text = this.textOf(span.source);
    return { uri: text.uri, range: rangeIn(text, span) };
  }

  /** The edits to an open document name its version, so that the editor refuses them after further typing. */
  edit(changes: Change[]): lsp.WorkspaceEdit {
    const documentChanges = changes.map(({ source, edits }) => {
      const text = this.textOf(source);
      return {
        textDocument: { uri: text.uri, version: this.open(source.uri)?.version ?? null },
        edits: edits.map((edit) => ({ range: rangeIn(text, edit), newText: edit.text })),
      };
    });
    if (this.supported.documentChanges) return { documentChanges };
    return { changes: Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  }

  /** Undefined when the editor cannot create files. */
  creation(change: Change): lsp.WorkspaceEdit | undefined {
    const { documentChanges } = this.edit([change]);
    if (!documentChanges || !this.supported.resourceOperations?.includes("create")) return undefined;
    return { documentChanges: [{ kind: "create", uri: change.source.uri }, ...documentChanges] };
  }

  private textOf(source: Source): TextDocument {
    const known = this.open(source.uri) ?? this.closed.get(source);
    if (known) return known;
    const text = TextDocument.create(source.uri, "", 0, source.text);
    this.closed.set(source, text);
    return text;
  }
}
