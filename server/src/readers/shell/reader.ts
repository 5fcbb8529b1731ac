import type { ParseError } from "unbash";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import type { Candidate, Reading, SyntaxProblem } from "../../values/reading";
import type { Reader, TextFile } from "../reader";
import { antCandidate } from "./ant";
import { curlCandidate } from "./curl";
import { Host } from "./host";
import { extentOf, scriptOf } from "./script";

export const shellReader: Reader = {
  languageIds: ["shellscript", "sh", "bash"],
  extensions: [".sh", ".bash", ".zsh"],
  maxLength: MAX_PROGRAM_LENGTH,
  mayHoldCandidates: (text) => /\b(?:curl|ant)\s/.test(text) && text.includes("messages"),
  read,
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
    if (error) syntaxErrors.push(problemOf(error, file));
  }
  // An error that hides every request must not let the script look clean.
  if (candidates.length === 0 && script.errors[0]) syntaxErrors.push(problemOf(script.errors[0], file));
  return { source, candidates, syntaxErrors, dependencies: [] };
}

function problemOf({ pos, message }: ParseError, { text }: TextFile): SyntaxProblem {
  const end = Math.min(pos + 1, text.length);
  return { start: end - 1, end, message: `Shell syntax: ${message}.` };
}
