import { signFilter } from "../../integrations";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import { programReading } from "../program";
import type { Reader } from "../reader";
import { EXTENSIONS, LANGUAGE_IDS, lowerFile, repairedProgram } from "./language";
import { parse, parseAfterEdit } from "./parser";

export const typescriptReader: Reader = {
  languageIds: LANGUAGE_IDS,
  extensions: EXTENSIONS,
  maxLength: MAX_PROGRAM_LENGTH,
  mayHoldCandidates: signFilter("typescript"),
  read: programReading({
    languageIds: LANGUAGE_IDS,
    lower: (file, needsMending) => lowerFile(file, parseAfterEdit, needsMending),
    lowerExcerpt: (file, needsMending) => lowerFile(file, parse, needsMending),
  }),
  lower: repairedProgram,
};
