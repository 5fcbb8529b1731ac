import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

/** A fresh clone has no build tools, and neither has the copy that npm makes for a global install from a git URL. */
export function installIfMissing() {
  if (!existsSync("node_modules/esbuild"))
    execSync("npm ci --global=false --include=dev --ignore-scripts", { stdio: "inherit" });
}
