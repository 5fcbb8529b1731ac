import { LRUCache } from "lru-cache";
import { programOfData } from "../../values/evaluator/data";
import type { Language } from "../../values/evaluator/language";
import { evaluateProgram, guardingStack } from "../../values/evaluator/program";
import type { Program } from "../../values/evaluator/syntax";
import { lazy } from "../../values/lazy";
import { LimitError, MAX_PROGRAM_LENGTH } from "../../values/limits";
import { NO_FILES, type Reading } from "../../values/reading";
import { jsonReader } from "../json/reader";
import type { Reader, TextFile } from "../reader";
import { readRepaired } from "../repair/read-repaired";
import { bracketSource } from "../spelling";
import type { Dialect } from "../spelling/dialect";
import { FUNCTIONS, METHODS } from "./builtins";
import { lowerModule } from "./module";
import { outlineOf } from "./outline";
import { parse } from "./parser";
import { resolveImport } from "./resolve";

export const typescriptReader: Reader = {
  languageIds: ["typescript", "typescriptreact", "javascript", "javascriptreact"],
  extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
  maxLength: MAX_PROGRAM_LENGTH,
  read(file, files) {
    const { program, source, syntaxErrors } = lowerFile(file);
    return { source, syntaxErrors, ...evaluateProgram(program, files) };
  },
};

const DIALECT: Dialect = {
  lineComment: "//",
  words: { true: "true", false: "false", null: "null" },
  absent: "undefined",
  singleQuotes: true,
  bareKey: /^(?!__proto__$)[A-Za-z_$][\w$]*$/,
};

const LANGUAGE: Language = {
  sdk: "typescript",
  methods: METHODS,
  functions: FUNCTIONS,
  isSdk: (specifier) =>
    /^(npm:|https:\/\/esm\.sh\/)?@anthropic-ai\/([\w-]+-)?sdk(?![\w-])(?<!agent-sdk)/.test(specifier),
  load(specifier, fromUri, files) {
    const file = resolveImport(specifier, fromUri, files);
    return file && file.text.length <= MAX_PROGRAM_LENGTH ? importedProgram(file) : undefined;
  },
};

/** Bounded by the length of the texts. Their trees take about twenty times that. */
const imported = lazy(
  () =>
    new LRUCache<string, Program>({
      maxSize: 4 * 1024 * 1024,
      sizeCalculation: ({ source }) => source.text.length + 1000,
    }),
);

function importedProgram(file: TextFile): Program | undefined {
  const cached = imported().get(file.uri);
  if (cached?.source.text === file.text) return cached;
  try {
    const program = file.uri.endsWith(".json") ? dataProgram(file) : repairedProgram(file);
    imported().set(file.uri, program);
    return program;
  } catch (error) {
    // That file gets its own finding. Here its values are just unknown.
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

function repairedProgram(file: TextFile): Program {
  return readRepaired({ languageIds: typescriptReader.languageIds, read: lowerFile }, file, NO_FILES).program;
}

function dataProgram(file: TextFile): Program | undefined {
  const [root] = readRepaired(jsonReader, file, NO_FILES).candidates;
  return root && programOfData(root.value, LANGUAGE);
}

function lowerFile(file: TextFile): Pick<Reading, "source" | "syntaxErrors"> & { program: Program } {
  return guardingStack(() => {
    const { tree, syntaxErrors } = parse(file);
    const source = bracketSource(file, DIALECT, outlineOf(tree, syntaxErrors));
    return { program: lowerModule(tree, source, syntaxErrors, LANGUAGE), source, syntaxErrors };
  });
}
