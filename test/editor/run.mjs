// Runs the suites of this folder in a real editor. Arguments pick files: `npm run test:editor -- quick-fix`.
//
// A suite default-exports its tests by title, and its file name says how it runs:
//   *.host.ts        inside the extension host, with the `vscode` API
//   *.ui.ts          through Playwright on the packaged extension; each test gets the shared `Workbench`
//   *.restricted.ts  the same, in Restricted Mode
//
// The editor is the code-server under CODE_SERVER_PREFIX, or else a downloaded desktop VS Code.
import { execSync } from "node:child_process";
import { globSuites, runHostSuites, runWorkbenchSuites } from "./harness/groups.mjs";

const picked = (kind) => globSuites(kind, process.argv.slice(2));

// A developer's own key must never reach a test editor.
for (const name of Object.keys(process.env)) if (/^ANTHROPIC_/i.test(name)) delete process.env[name];

execSync("npm run --silent package", { stdio: ["ignore", "ignore", "inherit"] });
const results = [
  ...(await runHostSuites(picked("host"))),
  ...(await runWorkbenchSuites(picked("ui"), { restricted: false })),
  ...(await runWorkbenchSuites(picked("restricted"), { restricted: true })),
];

const failures = results.filter(({ error }) => error);
for (const { title, error } of failures) console.log(`\n${title}\n${error}`);
console.log(`\n${results.length - failures.length} passed, ${failures.length} failed`);
process.exit(results.length > 0 && failures.length === 0 ? 0 : 1);
