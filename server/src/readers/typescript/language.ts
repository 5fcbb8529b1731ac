import { lazy } from "../../common/lazy";
import { programOfData } from "../../evaluator/data";
import { withinLimits } from "../../evaluator/evaluate";
import type { Language } from "../../evaluator/language";
import type { Program } from "../../evaluator/syntax";
import { NO_FILES } from "../../values/reading";
import { importedProgram, type Lowered } from "../imported";
import { jsonReader } from "../json/reader";
import type { NeedsMending, TextFile } from "../reader";
import { readRepaired } from "../repair/read-repaired";
import { bracketSource } from "../spelling";
import type { Dialect } from "../spelling/dialect";
import { FUNCTIONS, METHODS } from "./builtins";
import { lowerModule } from "./module";
import { outlineOf } from "./outline";
import { parse } from "./parser";
import { resolveImport } from "./resolve";
import { recordTypesOf, wordsOf } from "./words";

export const LANGUAGE_IDS = ["typescript", "typescriptreact", "javascript", "javascriptreact"];
export const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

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
  lower: (file) => (file.uri.endsWith(".json") ? importedProgram(file, dataProgram) : repairedProgram(file)),
};

export function repairedProgram(file: TextFile): Program | undefined {
  return importedProgram(
    file,
    () => readRepaired({ languageIds: LANGUAGE_IDS, read: (each) => lowerFile(each, parse) }, file, NO_FILES).program,
  );
}

function dataProgram(file: TextFile): Program | undefined {
  const [root] = readRepaired(jsonReader, file, NO_FILES).candidates;
  return root && programOfData(root.value, LANGUAGE);
}

export function lowerFile(file: TextFile, parseFile: typeof parse, needsMending?: NeedsMending): Lowered {
  return withinLimits(() => {
    const { tree, syntaxErrors } = parseFile(file);
    const source = bracketSource(file, DIALECT, outlineOf(file, syntaxErrors));
    const program = lowerModule(needsMending?.(syntaxErrors) ? [] : tree.statements, source, syntaxErrors, LANGUAGE);
    program.words = () => wordsOf(file);
    program.recordTypes = lazy(() => recordTypesOf(file));
    return { program, source, syntaxErrors };
  });
}
