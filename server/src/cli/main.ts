import { version } from "../../../package.json";
import { runCheck } from "./check";
import { explain } from "./explain";
import { checkOptionsOf, USAGE, UsageError } from "./options";

const [command, ...rest] = process.argv.slice(2);

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = run();
} catch (error) {
  const cause = error instanceof UsageError ? error.message : `internal error: ${(error as Error).stack}`;
  process.stderr.write(`toolcheck: ${cause}\n`);
  process.exitCode = 2;
}

// Leaving once the output is written spares a last garbage collection.
if (command === "check") process.stderr.write("", () => process.stdout.write("", () => process.exit()));

function run(): number {
  if (command === "--version" || command === "-v") return print(`${version}\n`);
  if (command === "help" || [command, ...rest].some((word) => word === "--help" || word === "-h")) return print(USAGE);
  if (command === "check") return runCheck(checkOptionsOf(rest));
  if (command === "explain") return print(explain(rest[0]));
  if (command !== "lsp")
    throw new UsageError(`${command ? `unknown command "${command}"` : "no command given"}\n\n${USAGE}`);
  if (!rest.includes("--stdio")) throw new UsageError("the language server needs --stdio");
  require("../lsp/main");
  return 0;
}

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}
