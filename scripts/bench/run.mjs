// Measures the built product beside its peers. With no arguments it runs all parts and rewrites the docs' tables.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { compareRepository, timeCommands } from "./command-line.mjs";
import { compareEditing, timeFeatures } from "./editing.mjs";
import { compareLibrary } from "./library.mjs";
import { installPeers } from "./servers.mjs";
import { holds, tables } from "./tables.mjs";

const PAGE = "docs/performance.md";
const PARTS = {
  editing: ["compared", compareEditing],
  repository: ["compared", compareRepository],
  library: ["compared", compareLibrary],
  features: ["features", timeFeatures],
  commands: ["commands", timeCommands],
};

const picked = process.argv.slice(2);
const results = { compared: [], features: [], commands: [] };
installPeers();
for (const name of picked.length > 0 ? picked : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  console.error(`Measuring: ${name}`);
  const [table, measure] = PARTS[name];
  const folder = projectFolder();
  results[table].push(...(await measure(folder).finally(() => rmSync(folder, { recursive: true }))));
}

const text = tables(results);
console.log(text);
if (picked.length === 0)
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(/(?<=<!-- figures -->\n)[\s\S]*(?=<!-- end of figures -->)/, () => `${text}\n`),
  );
process.exitCode = results.compared.every(holds) ? 0 : 1;

/** A strict TypeScript project with the SDK installed. */
function projectFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "toolcheck-bench-")));
  const compilerOptions = { strict: true, skipLibCheck: true, target: "es2023", module: "preserve", types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["agent.ts"] }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("node_modules/@anthropic-ai"), join(folder, "node_modules/@anthropic-ai"), "junction");
  return folder;
}
