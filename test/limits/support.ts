import { request, tool } from "../support/cases";
import { LANGUAGES } from "../support/languages";

/** A request with one error, which shows that a file was really checked. */
export const FLAWED = request({ tools: [tool({ name: "a.b" })] });
export const flawIn = (name) => `${name} error invalid-tool-name`;
export const refused = (name) => `${name} warning limit-exceeded`;

const SENT = { version: "2026-10-21", betas: [] };
const notebookOf = (code) =>
  JSON.stringify(
    { cells: [{ cell_type: "code", metadata: {}, outputs: [], source: code.split(/(?<=\n)/) }], nbformat: 4 },
    undefined,
    1,
  );

/** Every kind of file. `write` spells a body; `raw` is code that takes the place of each string "RAW" in it. */
export const KINDS = [
  ...LANGUAGES,
  { extension: ".jsonl", render: (body) => ({ text: `${JSON.stringify(body)}\n` }) },
  { ...LANGUAGES.find(({ name }) => name === "py"), extension: ".ipynb", wrap: notebookOf },
].map(({ extension, render, wrap = (text) => text }) => ({
  extension,
  write: (body, raw) => wrap(render(body, SENT).text.replace(/"RAW"/g, () => raw)),
}));

/** One file of each kind, by name. */
export function filesOf(stem, body, raw = undefined) {
  return Object.fromEntries(KINDS.map(({ extension, write }) => [stem + extension, write(body, raw)]));
}

/** Checks a project's folder with little memory. The run is also cut off after a fixed time. */
export function checkCapped({ check }, args = ["."], megabytes = 256) {
  const result = check(args, { nodeFlags: [`--max-old-space-size=${megabytes}`] });
  return { ...result, problems: result.problems.sort() };
}

export const each = (files, describe) => Object.keys(files).map(describe).sort();
