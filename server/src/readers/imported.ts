import { LRUCache } from "lru-cache";
import { lazy } from "../common/lazy";
import type { Parsed } from "../evaluator/edits/carry-over";
import type { Program } from "../evaluator/syntax";
import { LimitError, MAX_PROGRAM_LENGTH } from "../values/limits";
import type { Reading } from "../values/reading";
import type { TextFile } from "./reader";

export type Lowered = Parsed & Pick<Reading, "source">;

interface Kept {
  text: string;
  program(): Program | undefined;
}

/** Bounded by the length of the texts. Their trees take about twenty times that. */
const imported = lazy(
  () =>
    new LRUCache<string, Kept>({
      maxSize: 4 * 1024 * 1024,
      sizeCalculation: ({ text }) => text.length + 1000,
    }),
);

/** Lowers a file that another one imports, once for as long as its text stays the same. */
export function importedProgram(file: TextFile, lower: (file: TextFile) => Program | undefined): Program | undefined {
  if (file.text.length > MAX_PROGRAM_LENGTH) return undefined;
  let cached = imported().get(file.uri);
  if (cached?.text !== file.text)
    cached = keepProgram(
      file,
      lazy(() => lower(file)),
    );
  try {
    return cached.program();
  } catch (error) {
    // That file gets its own finding. Here its values are just unknown.
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/** Hands in the program of a file that has just been read, which spares the next question about it a parse. */
export function keepProgram({ uri, text }: TextFile, program: () => Program | undefined): Kept {
  const kept = { text, program };
  imported().set(uri, kept);
  return kept;
}
