import { readFileSync, statSync } from "node:fs";

const BYTE_ORDER_MARK = "\uFEFF";

/** Editors do not count the byte order mark as text, so it is kept apart. */
export function splitMark(content: string): { mark: string; text: string } {
  return content.startsWith(BYTE_ORDER_MARK)
    ? { mark: BYTE_ORDER_MARK, text: content.slice(1) }
    : { mark: "", text: content };
}

/** A file's text, or undefined when there is no such regular file, it cannot be read, or it is larger than allowed. */
export function readIfThere(file: string, maxBytes: number): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= maxBytes ? splitMark(readFileSync(file, "utf8")).text : undefined;
  } catch {
    return undefined;
  }
}
