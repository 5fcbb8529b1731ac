import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** The CommonJS text that ships in place of the `typescript` package. */
export function typescriptParser() {
  return readFileSync(createRequire(import.meta.url).resolve("typescript"), "utf8");
}
