import { closeSync, openSync, readSync } from "node:fs";
import { looksRelevant } from "../request/recognition/relevance";

/** What is known about each file of a list. Both threads write to it, and neither ever waits for the other. */
export interface Skim {
  paths: string[];
  verdicts: Uint8Array;
}

const IRRELEVANT = 1;
const WORTH_READING = 2;
const UTF16_MARK = /^(\xff\xfe|\xfe\xff)/;
const buffer = Buffer.allocUnsafeSlow(1024 * 1024);

export function isIrrelevant({ paths, verdicts }: Skim, index: number): boolean {
  verdicts[index] ||= holdsNothing(paths[index] ?? "") ? IRRELEVANT : WORTH_READING;
  return verdicts[index] === IRRELEVANT;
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
