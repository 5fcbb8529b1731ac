import { diffLines } from "diff";
import type { Change } from "../features/fixes";
import type { TextEdit } from "../values/edit";
import type { Source } from "../values/source";

const PATIENCE_MS = 200;

/** The edits that give a source a new text. They spare unchanged lines, so that the cursor and folds stay put. */
export function changeTo(source: Source, text: string): Change {
  const parts = diffLines(source.text, text, { timeout: PATIENCE_MS });
  if (!parts) return { source, edits: [{ start: 0, end: source.text.length, text }] };
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of parts) {
    const start = offset;
    if (!added) offset += value.length;
    if (added || removed) edits.push({ start, end: offset, text: added ? value : "" });
  }
  return { source, edits };
}
