import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { parse } from "jsonc-parser";
import { MAX_PROGRAM_LENGTH } from "../values/limits";
import type { Sdk } from "../values/reading";
import { readIfThere } from "./text-file";

/** The release of an SDK that is installed in this very folder. */
export function sdkInstalledIn(folder: string, sdk: Sdk): string | undefined {
  if (sdk === "typescript") return npmRelease(folder);
  return sdk === "python"
    ? [".venv", "venv"].map((name) => pipRelease(path.join(folder, name))).find(Boolean)
    : undefined;
}

function npmRelease(folder: string): string | undefined {
  const manifest = readIfThere(path.join(folder, "node_modules/@anthropic-ai/sdk/package.json"), MAX_PROGRAM_LENGTH);
  const version: unknown = manifest && parse(manifest)?.version;
  return typeof version === "string" && version !== "" ? version : undefined;
}

function pipRelease(environment: string): string | undefined {
  const namesIn = (...parts: string[]): string[] => {
    const folder = path.join(environment, ...parts);
    return existsSync(folder) ? readdirSync(folder) : [];
  };
  const pythons = namesIn("lib").filter((name) => name.startsWith("python"));
  const packages = [
    ...namesIn("Lib", "site-packages"),
    ...pythons.flatMap((name) => namesIn("lib", name, "site-packages")),
  ];
  return packages.map((name) => /^anthropic-(\d.*)\.dist-info$/.exec(name)?.[1]).find(Boolean);
}
