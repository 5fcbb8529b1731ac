import { lazy } from "../common/lazy";

export const MAX_DATA_LENGTH = 128 * 1024 * 1024;
export const MAX_PROGRAM_LENGTH = 8 * 1024 * 1024;
/** Finding a place in a text takes a table of its lines, which has to fit in memory. */
export const MAX_LINES = 32_000_000;
/** Shallow enough that plain recursion over values is safe everywhere. */
export const MAX_DEPTH = 256;
/** For a quick count ahead of the exact one, which may see more levels than the values have. */
export const SURELY_TOO_DEEP = 4 * MAX_DEPTH;
/** The YAML parser takes about twenty times the memory for each. */
export const MAX_YAML_ENTRIES = 1_000_000;
/** What the aliases of one YAML text may stand for, all together. */
export const MAX_ALIASED_VALUES = 250_000;

const ALWAYS_FITS = 500_000;
/** With its key, and with what the rules make of it. */
const BYTES_PER_VALUE = 300;
/** The longest text, at two bytes for a character. */
const BYTES_FOR_TEXT = 2 * MAX_DATA_LENGTH;

/** 13.5 million in a heap of 4 GB. A text of very short values could otherwise fill the heap and end the process. */
const maxValues = lazy(() => {
  const { heap_size_limit } = (require("node:v8") as typeof import("node:v8")).getHeapStatistics();
  return ALWAYS_FITS * Math.max(1, Math.floor((heap_size_limit - BYTES_FOR_TEXT) / BYTES_PER_VALUE / ALWAYS_FITS));
});

export function hasRoomFor(values: number): boolean {
  return values <= ALWAYS_FITS || values <= maxValues();
}

/** Thrown for input past a stated limit. The message becomes the file's finding. */
export class LimitError extends Error {}

export function tooDeep(): LimitError {
  return new LimitError(`Values are nested more than ${MAX_DEPTH} levels deep.`);
}

export function tooMany(limit: number, things: string): LimitError {
  return new LimitError(`The text holds more than ${limit.toLocaleString("en")} ${things}.`);
}

export function noRoom(): LimitError {
  return tooMany(maxValues(), "values, which is all that fit in memory");
}

export function tooLong(maxLength: number): LimitError {
  return new LimitError(`The text is larger than ${maxLength / 1024 / 1024} MB.`);
}
