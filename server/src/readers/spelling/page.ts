import type { Source } from "../../values/source";
import type { Range } from "../../values/value";
import type { Dialect, Outline } from "./dialect";
import type { Style } from "./style";

/** What is at hand while one batch of edits is spelt. */
export interface Page {
  source: Source;
  dialect: Dialect;
  outline: Outline;
  style: Style;
  /** Text that was copied into the new text, and whose comments therefore live on. */
  kept: Range[];
}

/** The text offers no place for an edit, as for an item that a spread supplies. */
class Unspellable extends Error {}

export function unspellable(): never {
  throw new Unspellable();
}

/** Undefined when the spelling gives up. */
export function attempt<T>(spell: () => T): T | undefined {
  try {
    return spell();
  } catch (error) {
    if (error instanceof Unspellable) return undefined;
    throw error;
  }
}
