import { jsonLinesReader, jsonReader } from "./json/reader";
import { notebookReader } from "./notebook/reader";
import { pythonReader } from "./python/reader";
import type { Reader, TextFile } from "./reader";
import { shellReader } from "./shell/reader";
import { typescriptReader } from "./typescript/reader";
import { yamlReader } from "./yaml/reader";

export const READERS: Reader[] = [
  jsonReader,
  jsonLinesReader,
  typescriptReader,
  pythonReader,
  notebookReader,
  yamlReader,
  shellReader,
];

/** The editor's name for the language comes first, as it also covers untitled and oddly named files. */
export function readerFor({ uri, languageId }: Omit<TextFile, "text">): Reader | undefined {
  const named = READERS.find(({ languageIds }) => languageId !== undefined && languageIds.includes(languageId));
  const name = uri.toLowerCase();
  return named ?? READERS.find(({ extensions }) => extensions.some((extension) => name.endsWith(extension)));
}
