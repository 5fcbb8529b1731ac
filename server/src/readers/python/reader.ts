import { signFilter } from "../../integrations";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import { programReading } from "../program";
import type { Reader } from "../reader";
import { EXTENSIONS, LANGUAGE_IDS, lowering, repairedProgram, wholeOf } from "./language";
import { parse } from "./parser";

export const pythonReader: Reader = {
  languageIds: LANGUAGE_IDS,
  extensions: EXTENSIONS,
  maxLength: MAX_PROGRAM_LENGTH,
  mayHoldCandidates: signFilter("python"),
  read: programReading({ languageIds: LANGUAGE_IDS, lower: lowering({}), lowerExcerpt: lowering({}) }),
  stumbles: ({ text }) => parse(text, [wholeOf(text)]).stumbles,
  lower: repairedProgram,
};
