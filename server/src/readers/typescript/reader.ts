import { programOfData } from "../../evaluator/data";
import { withinLimits } from "../../evaluator/evaluate";
import type { Language } from "../../evaluator/language";
import type { Program } from "../../evaluator/syntax";
import { signFilter } from "../../integrations";
import { MAX_PROGRAM_LENGTH } from "../../values/limits";
import { NO_FILES } from "../../values/reading";
import { importedProgram, type Lowered } from "../imported";
import { jsonReader } from "../json/reader";
import { programReading } from "../program";
import type { NeedsMending, Reader, TextFile } from "../reader";
import { readRepaired } from "../repair/read-repaired";
import { bracketSource } from "../spelling";
import type { Dialect } from "../spelling/dialect";
import { FUNCTIONS, METHODS } from "./builtins";
import { lowerModule } from "./module";
import { outlineOf } from "./outline";
import { parse, parseAfterEdit } from "./parser";
import { resolveImport } from "./resolve";
import { wordsOf } from "./words";

const LANGUAGE_IDS = ["typescript", "typescriptreact", "javascript", "javascriptreact"];

export const typescriptReader: Reader = {
  languageIds: LANGUAGE_IDS,
  extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
  maxLength: MAX_PROGRAM_LENGTH,
  mayHoldCandidates: signFilter("typescript"),
  read: programReading({
    languageIds: LANGUAGE_IDS,
    lower: (file, needsMending) => lowerFile(file, parseAfterEdit, needsMending),
    lowerExcerpt: (file, needsMending) => lowerFile(file, parse, needsMending),
  }),
  lower: (file) => importedProgram(file, repairedProgram),
};

const DIALECT: Dialect = {
  lineComment: "//",
  words: { true: "true", false: "false", null: "null" },
  absent: "undefined",
  singleQuotes: true,
  bareKey: /^(?!__proto__$)[A-Za-z_$][\w$]*$/,
};

const LANGUAGE: Language = {
  name: "typescript",
  methods: METHODS,
  functions: FUNCTIONS,
  resolve: resolveImport,
  lower: (file) => importedProgram(file, file.uri.endsWith(".json") ? dataProgram : repairedProgram),
  open(uri, files) {
    const text = typescriptReader.extensions.some((ending) => uri.endsWith(ending)) ? files.read(uri) : undefined;
    return text === undefined ? undefined : importedProgram({ uri, text }, repairedProgram);
  },
};

function repairedProgram(file: TextFile): Program {
  return readRepaired({ languageIds: LANGUAGE_IDS, read: (each) => lowerFile(each, parse) }, file, NO_FILES).program;
}

function dataProgram(file: TextFile): Program | undefined {
  const [root] = readRepaired(jsonReader, file, NO_FILES).candidates;
  return root && programOfData(root.value, LANGUAGE);
}

function lowerFile(file: TextFile, parseFile: typeof parse, needsMending?: NeedsMending): Lowered {
  return withinLimits(() => {
    const { tree, syntaxErrors } = parseFile(file);
    const source = bracketSource(file, DIALECT, outlineOf(file, syntaxErrors));
    const program = lowerModule(needsMending?.(syntaxErrors) ? [] : tree.statements, source, syntaxErrors, LANGUAGE);
    program.words = () => wordsOf(file);
    return { program, source, syntaxErrors };
  });
}
