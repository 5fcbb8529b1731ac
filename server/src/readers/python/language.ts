import { withinLimits } from "../../evaluator/evaluate";
import type { Language } from "../../evaluator/language";
import type { Program } from "../../evaluator/syntax";
import { NO_FILES } from "../../values/reading";
import type { Range } from "../../values/value";
import { importedProgram, type Lowered } from "../imported";
import type { NeedsMending, TextFile } from "../reader";
import { readRepaired } from "../repair/read-repaired";
import { bracketSource } from "../spelling";
import type { Dialect } from "../spelling/dialect";
import { FUNCTIONS, METHODS } from "./builtins";
import { respectingKeywords } from "./keyword-edits";
import { lowerModule } from "./module";
import { outlineOf } from "./outline";
import { parse } from "./parser";
import { resolveImport, submoduleOf } from "./resolve";
import type { LatestTrees } from "./trees";

export const LANGUAGE_IDS = ["python"];
export const EXTENSIONS = [".py", ".pyw"];

const DIALECT: Dialect = {
  lineComment: "#",
  words: { true: "True", false: "False", null: "None" },
  singleQuotes: true,
};

const LANGUAGE: Language = {
  name: "python",
  methods: METHODS,
  functions: FUNCTIONS,
  emptyIsFalse: true,
  negativeIndexes: true,
  addsInPlace: true,
  reflection: { name: "__name__", doc: "__doc__" },
  submodule: submoduleOf,
  resolve: resolveImport,
  lower: repairedProgram,
};

export function repairedProgram(file: TextFile): Program | undefined {
  return importedProgram(
    file,
    () => readRepaired({ languageIds: LANGUAGE_IDS, read: (each) => lowering()(each) }, file, NO_FILES).program,
  );
}

/** Lowers some parts of `code`, which is the file's text with all that is not Python blanked out. */
export function lowerParts(
  file: TextFile,
  code: string,
  parts: Range[],
  needsMending?: NeedsMending,
  latest?: LatestTrees,
): Lowered {
  return withinLimits(() => {
    const parsed = parse(code, parts, latest);
    const outline = outlineOf(parsed, code);
    const source = respectingKeywords(bracketSource(file, DIALECT, outline), outline);
    return {
      program: lowerModule(needsMending?.(parsed.syntaxErrors) ? [] : parsed.statements, code, source, LANGUAGE),
      source,
      syntaxErrors: parsed.syntaxErrors,
      stumbles: parsed.stumbles,
    };
  });
}

/** A function that lowers files, each with the trees of the one before. */
export function lowering(latest?: LatestTrees): (file: TextFile, needsMending?: NeedsMending) => Lowered {
  return (file, needsMending) => lowerParts(file, file.text, [wholeOf(file.text)], needsMending, latest);
}

export function wholeOf(text: string): Range {
  return { start: text.startsWith("\uFEFF") ? 1 : 0, end: text.length };
}
