import { closeSync, openSync, readSync } from "node:fs";
import { lazy } from "../common/lazy";
import { readerFor } from "../readers";
import { notebookReader } from "../readers/notebook/reader";
import { marksProject } from "../readers/relevance";
import { MAX_PROGRAM_LENGTH } from "../values/limits";

const UTF16_MARK = /^(\xff\xfe|\xfe\xff)/;
/** Enough for a bundle such as a compiler. Only the pages that are written take memory. */
const sharedBuffer = lazy(() => Buffer.allocUnsafeSlow(2 * MAX_PROGRAM_LENGTH));

/** Whether a file surely holds no request, as most do not. */
export function isIrrelevant(file: string): boolean {
  const reader = readerFor({ uri: file });
  // A saved notebook has its code in escaped strings.
  const text = reader && reader !== notebookReader ? skim(file) : undefined;
  return text !== undefined && !reader?.mayHoldCandidates(text, file);
}

/** The programs among all of a project's files, unless one of them shows that it deals with Claude or MCP. */
export function programsOfOtherProject(files: string[]): string[] {
  const programs: string[] = [];
  for (const file of files) {
    const text = readerFor({ uri: file })?.lower && skim(file);
    if (text === undefined) continue;
    if (marksProject(text, file)) return [];
    programs.push(file);
  }
  return programs;
}

/** The signs are all ASCII, so the bytes need no decoding. A long or unreadable file is left to the real reading. */
function skim(file: string): string | undefined {
  const buffer = sharedBuffer();
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const length = readSync(descriptor, buffer, 0, buffer.length, 0);
    const text = length < buffer.length ? buffer.toString("latin1", 0, length) : undefined;
    return text === undefined || UTF16_MARK.test(text) ? undefined : text;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
