import { closeSync, openSync, readSync } from "node:fs";
import { looksRelevant } from "../request/recognition/relevance";

/** What is known about each file of a list. Both threads write to it, and neither ever waits for the other. */
export interface Skim {
  paths: string[];
  verdicts: Uint8Array;
  /** Holds the index of the first file that neither thread has taken. */
  next: Int32Array;
}

const IRRELEVANT = 1;
const WORTH_READING = 2;
const UTF16_MARK = /^(\xff\xfe|\xfe\xff)/;
const buffer = Buffer.allocUnsafeSlow(1024 * 1024);

/** While the other thread has this file, later ones are skimmed. */
export function isIrrelevant(skim: Skim, index: number): boolean {
  while (!skim.verdicts[index]) if (!skimNext(skim)) judge(skim, index);
  return skim.verdicts[index] === IRRELEVANT;
}

/** Gives whether a file was left. */
export function skimNext(skim: Skim): boolean {
  const index = Atomics.add(skim.next, 0, 1);
  if (index < skim.paths.length) judge(skim, index);
  return index < skim.paths.length;
}

function judge({ paths, verdicts }: Skim, index: number): void {
  verdicts[index] = holdsNothing(paths[index] ?? "") ? IRRELEVANT : WORTH_READING;
}

/** The signs are all ASCII, so the bytes need no decoding. A long or unreadable file is left to the real reading. */
function holdsNothing(file: string): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const length = readSync(descriptor, buffer, 0, buffer.length, 0);
    const text = buffer.toString("latin1", 0, length);
    return length < buffer.length && !looksRelevant(text) && !UTF16_MARK.test(text);
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
