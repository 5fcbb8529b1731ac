import type { TextEdit } from "../../values/edit";
import type { Files, Reading } from "../../values/reading";
import type { Source } from "../../values/source";
import { applyTextEdits } from "../../values/text-edits";
import type { Reader, TextFile } from "../reader";
import { mendsOf } from "./mends";
import { syntaxOf } from "./syntax";

/**
 * Reads a file that may be half typed. A parser's own recovery lets one unfinished line swallow its neighbours, so
 * after a syntax error the text is read again with that line's entry taken out. Offsets are those of the real text.
 */
export function readRepaired<Read extends Pick<Reading, "source" | "syntaxErrors">>(
  reader: Pick<Reader, "languageIds"> & { read(file: TextFile, files: Files): Read },
  file: TextFile,
  files: Files,
): Read {
  const reading = reader.read(file, files);
  const syntax = reading.syntaxErrors.length > 0 && syntaxOf(reader.languageIds);
  const mends = syntax ? mendsOf(file.text, syntax, reading.syntaxErrors) : [];
  if (mends.length === 0) return reading;
  const repaired = reader.read({ ...file, text: applyTextEdits(file.text, mends) }, files);
  restoreText(repaired.source, file.text, mends);
  return { ...repaired, syntaxErrors: reading.syntaxErrors };
}

/** Every value points at this source, so it is changed in place. No edit may reach into text that was not read. */
function restoreText(source: Source, text: string, mends: TextEdit[]): void {
  const { spellEdits } = source;
  const isMended = (edit: TextEdit): boolean => mends.some(({ start, end }) => edit.start <= end && start <= edit.end);
  source.text = text;
  source.spellEdits = (edits) => {
    const spelt = spellEdits(edits);
    return spelt?.some(isMended) ? undefined : spelt;
  };
}
