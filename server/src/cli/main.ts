import path from "node:path";
import { tuneV8 } from "../common/tune-v8";
import { loadCompiled } from "./code-cache";
import { asksForHelp } from "./help";

export { scripts } from "./code-cache";

const words = process.argv.slice(2);

if (words[0] === "lsp" && words.includes("--stdio") && !asksForHelp(words)) require("../lsp/main");
else {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.stderr.write(`toolcheck: cannot write the output: ${error.message}\n`);
    process.exit(2);
  });
  // Node's own modules come compiled only for V8's default flags, so the larger ones are loaded first.
  require("node:worker_threads");
  tuneV8();
  loadCompiled(path.join(__dirname, "commands.js"));
}
