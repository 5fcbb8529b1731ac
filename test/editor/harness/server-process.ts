import { execFileSync } from "node:child_process";

const ps = (...flags) => execFileSync("ps", flags, { encoding: "utf8" });

/** The ids of the language servers that this extension host has started. */
export function serverIds() {
  const rows = ps("-A", "-ww", "-o", "pid=,ppid=,args=")
    .split("\n")
    .map((row) => row.trim().split(/\s+/));
  const isServer = ([, parent, ...words]) =>
    Number(parent) === process.pid && words.some((word) => word.endsWith("dist/server.js"));
  return rows.filter(isServer).map(([id]) => Number(id));
}

/** A process's command line, followed by its environment. */
export const environmentOf = (id) => ps("eww", "-p", String(id));
