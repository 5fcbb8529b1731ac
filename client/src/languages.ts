import type { Uri } from "vscode";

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

/** The old side of a comparison, where nothing can be fixed. */
export function isHistory({ scheme }: Uri): boolean {
  return scheme === "git";
}
