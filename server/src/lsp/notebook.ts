import type { Position, ServerCapabilities, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cellsOf, joinCells, NOTEBOOK } from "../readers/notebook/cells";
import type { Range } from "../values/value";
import type { Positions } from "./convert";
import type { Session } from "./session";

/** One cell in the editor. Its positions stand for offsets in the notebook's joined program. */
export interface Cell extends Positions, Range {}

interface Notebook {
  /** The URIs of its cells. */
  order: string[];
  texts: Map<string, TextDocument>;
}

/**
 * Keeps each open notebook in the workspace as one document, made of its Python cells in order.
 * The library's `NotebookDocuments` would not tell when a cell is moved.
 */
export function registerNotebooks({ connection, workspace }: Session): ServerCapabilities {
  const { synchronization } = connection.notebooks;
  const notebooks = new Map<string, Notebook>();
  const publish = ({ uri, version }: { uri: string; version: number }, { order, texts }: Notebook): void => {
    const python = order.flatMap((cell) => texts.get(cell) ?? []).filter(({ languageId }) => languageId === "python");
    const code = joinCells(python.map((text) => text.getText()));
    const cells = cellsOf(code).flatMap((range, index) => (python[index] ? cellOf(python[index], range) : []));
    workspace.update(TextDocument.create(uri, NOTEBOOK, version, code), cells);
  };
  synchronization.onDidOpenNotebookDocument(({ notebookDocument, cellTextDocuments }) => {
    const notebook = { order: notebookDocument.cells.map(({ document }) => document), texts: new Map() };
    open(notebook, cellTextDocuments);
    notebooks.set(notebookDocument.uri, notebook);
    publish(notebookDocument, notebook);
  });
  synchronization.onDidChangeNotebookDocument(({ notebookDocument, change }) => {
    const notebook = notebooks.get(notebookDocument.uri);
    const { structure, textContent = [] } = change.cells ?? {};
    if (!notebook || (!structure && textContent.length === 0)) return;
    if (structure) {
      const { start, deleteCount, cells = [] } = structure.array;
      notebook.order.splice(start, deleteCount, ...cells.map(({ document }) => document));
      for (const { uri } of structure.didClose ?? []) notebook.texts.delete(uri);
      open(notebook, structure.didOpen ?? []);
    }
    for (const { document, changes } of textContent) {
      const text = notebook.texts.get(document.uri);
      if (text) TextDocument.update(text, changes, document.version);
    }
    publish(notebookDocument, notebook);
  });
  synchronization.onDidCloseNotebookDocument(({ notebookDocument: { uri } }) => {
    if (notebooks.delete(uri)) workspace.close(uri);
  });
  return { notebookDocumentSync: { notebookSelector: [{ notebook: "*", cells: [{ language: "python" }] }] } };
}

/** A notebook that is opened as JSON. Its outputs hold no requests, and its cells are checked as a notebook. */
export function isRawNotebook({ uri, languageId }: TextDocument): boolean {
  return languageId.startsWith("json") && /\.ipynb$/i.test(uri);
}

function open({ texts }: Notebook, items: TextDocumentItem[]): void {
  for (const { uri, languageId, version, text } of items)
    texts.set(uri, TextDocument.create(uri, languageId, version, text));
}

export function cellOf(text: TextDocument, { start, end }: Range): Cell {
  return {
    uri: text.uri,
    version: text.version,
    start,
    end,
    offsetAt: (position: Position) => start + text.offsetAt(position),
    positionAt: (offset) => text.positionAt(offset - start),
  };
}
