import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, Registry } from "vscode-textmate";
import manifest from "../../package.json";

const require = createRequire(import.meta.url);
const injections = manifest.contributes.grammars;
const hosts = ["json", "jsonc", "jsonl", "typescript", "tsx", "javascript", "jsx", "python", "yaml"];

const grammars = [
  ...hosts.map((name) => require(`tm-grammars/grammars/${name}.json`)),
  ...injections.map(({ path }) => require(`../../${path}`)),
];

const onigLib = loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
  createOnigScanner,
  createOnigString,
}));

function tokenizer(injected) {
  const registry = new Registry({
    onigLib,
    loadGrammar: async (scope) => structuredClone(grammars.find(({ scopeName }) => scopeName === scope)),
    getInjections: (scope) => injected.filter(({ injectTo }) => injectTo.includes(scope)).map((it) => it.scopeName),
  });
  return async (language, text) => {
    const grammar = await registry.loadGrammar(grammars[hosts.indexOf(language)].scopeName);
    let state = INITIAL;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
    });
  };
}

/** Tokens as VS Code makes them with the extension installed. */
export const tokenize = tokenizer(injections);
export const tokenizeHostOnly = tokenizer([]);
