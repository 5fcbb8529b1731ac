import type { Language } from "../../values/evaluator/language";
import { evaluateProgram, guardingStack } from "../../values/evaluator/program";
import type { Program } from "../../values/evaluator/syntax";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import type { SyntaxProblem } from "../../values/reading";
import type { Range } from "../../values/value";
import { importedProgram } from "../imported";
import type { Reader, TextFile } from "../reader";
import { bracketSource } from "../spelling";
import type { Dialect } from "../spelling/dialect";
import { ABSENT_NAMES, FUNCTIONS, METHODS } from "./builtins";
import { lowerModule } from "./module";
import { outlineOf } from "./outline";
import { parse } from "./parser";
import { resolveImport, submoduleOf } from "./resolve";

export const pythonReader: Reader = {
  languageIds: ["python"],
  extensions: [".py", ".pyw"],
  maxLength: MAX_PROGRAM_LENGTH,
  read(file, files) {
    const { program, syntaxErrors } = lowerFile(file);
    return { source: program.source, syntaxErrors, ...evaluateProgram(program, files) };
  },
};

export interface Lowered {
  program: Program;
  syntaxErrors: SyntaxProblem[];
}

const DIALECT: Dialect = {
  lineComment: "#",
  words: { true: "True", false: "False", null: "None" },
  singleQuotes: true,
  reservedWord:
    /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|None|True|False)$/,
};

const LANGUAGE: Language = {
  sdk: "python",
  methods: METHODS,
  functions: FUNCTIONS,
  absentNames: ABSENT_NAMES,
  emptyIsFalse: true,
  negativeIndexes: true,
  addsInPlace: true,
  isSdk: (specifier) => /^anthropic(_bedrock)?(\.|$)/.test(specifier),
  submodule: submoduleOf,
  load(specifier, fromUri, files) {
    const file = resolveImport(specifier, fromUri, files);
    return file && importedProgram(file, () => lowerFile(file).program);
  },
};

/** Lowers some parts of `code`, which is the file's text with all that is not Python blanked out. */
export function lowerParts(file: TextFile, code: string, parts: Range[]): Lowered {
  return guardingStack(() => {
    const parsed = parse(code, parts);
    const source = bracketSource(file, DIALECT, outlineOf(parsed));
    return { program: lowerModule(parsed.statements, code, source, LANGUAGE), syntaxErrors: parsed.syntaxErrors };
  });
}

function lowerFile(file: TextFile): Lowered {
  return lowerParts(file, file.text, [{ start: file.text.startsWith("\uFEFF") ? 1 : 0, end: file.text.length }]);
}
