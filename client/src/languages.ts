/** The languages that the server reads. Each is also an activation event in package.json. */
export const LANGUAGES = [
  "json",
  "jsonc",
  "jsonl",
  "typescript",
  "typescriptreact",
  "javascript",
  "javascriptreact",
  "python",
  "yaml",
  "shellscript",
];
