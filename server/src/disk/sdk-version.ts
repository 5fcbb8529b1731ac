import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { parse } from "jsonc-parser";
import { MAX_PROGRAM_LENGTH } from "../values/limits";
import type { Sdk } from "../values/reading";
import { readIfThere } from "./text-file";

const NPM_PIN = /"@anthropic-ai\/sdk"\s*:\s*"[~^]?(\d[\w.-]*)"/;
const PIP_PIN = /^anthropic(?:\[.*\])?\s*[=~]=\s*(\d[\w.]*)/m;

/** The release of an SDK that is installed in this very folder. */
export function sdkInstalledIn(folder: string, sdk: Sdk): string | undefined {
  if (sdk === "typescript") return npmRelease(folder);
  return sdk === "python"
    ? [".venv", "venv"].map((name) => pipRelease(path.join(folder, name))).find(Boolean)
    : undefined;
}

/** The release that this very folder's manifest asks for, where that pins the major version. */
export function sdkDeclaredIn(folder: string, sdk: Sdk): string | undefined {
  const [name, pin] = sdk === "python" ? ["requirements.txt", PIP_PIN] : ["package.json", NPM_PIN];
  return sdk === "ant" ? undefined : pin.exec(textIn(folder, name))?.[1];
}

function npmRelease(folder: string): string | undefined {
  const version: unknown = parse(textIn(folder, "node_modules/@anthropic-ai/sdk/package.json"))?.version;
  return typeof version === "string" ? version : undefined;
}

function textIn(folder: string, name: string): string {
  return readIfThere(path.join(folder, name), MAX_PROGRAM_LENGTH) ?? "";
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
