import { window } from "vscode";
import type { Position } from "vscode-languageserver-types";
import type { Found, Origin } from "../../../../server/src/lsp/test-run-protocol";
import { plain } from "../../plain";
import type { Engine } from "./engine";

/** A command's arguments. */
export type Cursor = [uri?: unknown, position?: Position];

export interface Caret {
  uri: string;
  position: Position;
}

/** A lens passes its place to a command. From the palette, the cursor counts. */
export function placeOf([uri, position]: Cursor): Caret | undefined {
  if (typeof uri === "string" && position) return { uri, position };
  const editor = window.activeTextEditor;
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}

export async function findAt(engine: Engine, place: Caret, prefer: Origin["kind"]): Promise<Found | undefined> {
  const found = await engine.ask("toolcheck/testRun/find", { ...place, prefer });
  if (found.length === 0) void window.showInformationMessage(`Toolcheck finds no ${prefer} for Claude in this file.`);
  return pickOne(found, `Choose a ${prefer}`);
}

export async function pickOne<Each extends Found>(found: Each[], placeHolder: string): Promise<Each | undefined> {
  if (found.length < 2) return found[0];
  const rows = found.map((each) => ({
    label: plain(each.label),
    description: `line ${each.location.range.start.line + 1}`,
    each,
  }));
  return (await window.showQuickPick(rows, { placeHolder, ignoreFocusOut: true }))?.each;
}
