import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import type { Candidate, Reading } from "../../values/reading";
import { emptyReading, type Reader, type TextFile } from "../reader";
import { antCandidate } from "./ant";
import { curlCandidate } from "./curl";
import { Host } from "./host";
import { extentOf, scriptOf } from "./script";

export const shellReader: Reader = {
  languageIds: ["shellscript", "sh", "bash"],
  extensions: [".sh", ".bash", ".zsh"],
  maxLength: MAX_PROGRAM_LENGTH,
  read: (file) =>
    /\b(?:curl|ant)\s/.test(file.text) && file.text.includes("messages") ? read(file) : emptyReading(file),
};

function read(file: TextFile): Reading {
  const script = scriptOf(file.text);
  const host = new Host(file, script);
  const { source, syntaxErrors } = host;
  const candidates: Candidate[] = [];
  for (const command of script.commands) {
    const candidate = curlCandidate(command, host) ?? antCandidate(command, host);
    if (!candidate) continue;
    candidates.push(candidate);
    // The rest of the script may be in another shell's syntax, which is no concern of ours.
    const { start, end } = extentOf(command, script);
    const error = script.errors.find(({ pos }) => start <= pos && pos < end);
    if (error) syntaxErrors.push({ start: error.pos, end: error.pos + 1, message: `Shell syntax: ${error.message}.` });
  }
  return { source, candidates, syntaxErrors, dependencies: [] };
}
