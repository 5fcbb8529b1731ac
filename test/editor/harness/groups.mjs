import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { openCodeServer } from "./code-server.mjs";
import { desktopArguments, openDesktop } from "./desktop.mjs";
import { createProfile, DECOY_VARIABLES, removeProfile } from "./profile.mjs";
import { runSuites } from "./suites.mjs";
import { Workbench } from "./workbench.mjs";

const SUITES = "test/editor";
const usesCodeServer = Boolean(process.env.CODE_SERVER_PREFIX);

export function globSuites(kind, filters) {
  return readdirSync(SUITES, { recursive: true })
    .filter((file) => file.endsWith(`.${kind}.ts`))
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
    .sort();
}

export async function runHostSuites(files) {
  if (files.length === 0) return [];
  const profile = createProfile({ restricted: false });
  const resultFile = join(profile.root, "results.json");
  const entry = `
    import { writeFileSync } from "node:fs";
    import { runSuites } from "./harness/suites.mjs";
    import { closeEditors } from "./harness/host";
    export const run = async () =>
      writeFileSync(${JSON.stringify(resultFile)}, JSON.stringify(await runSuites(suites, { after: closeEditors })));`;
  try {
    await runTests({
      vscodeExecutablePath: usesCodeServer ? resolve(SUITES, "harness/code-server-shim.mjs") : undefined,
      extensionDevelopmentPath: resolve("."),
      extensionTestsPath: await bundle(files, entry, { format: "cjs", outfile: ".vscode-test/suites/host.js" }),
      launchArgs: [...desktopArguments(profile), profile.workspace],
      extensionTestsEnv: { ...DECOY_VARIABLES, TEST_PROFILE: JSON.stringify(profile) },
    });
    return JSON.parse(readFileSync(resultFile, "utf8"));
  } finally {
    removeProfile(profile);
  }
}

export async function runWorkbenchSuites(files, { restricted }) {
  if (files.length === 0) return [];
  const outfile = `.vscode-test/suites/${restricted ? "restricted" : "ui"}.mjs`;
  const { suites } = await import(pathToFileURL(await bundle(files, "", { format: "esm", outfile })));
  const profile = createProfile({ restricted });
  const editor = await (usesCodeServer ? openCodeServer : openDesktop)(profile, resolve("toolcheck.vsix"));
  const workbench = new Workbench(editor, profile);
  try {
    await workbench.ready();
    return await runSuites(suites, {
      context: workbench,
      failed: (title) => workbench.screenshot(title),
      after: () => workbench.reset(),
    });
  } finally {
    await editor.close();
    removeProfile(profile);
  }
}

async function bundle(files, entry, options) {
  const imports = files.map((file, index) => `import suite${index} from ${JSON.stringify(`./${file}`)};`);
  const suites = files.map((file, index) => `${JSON.stringify(basename(file, ".ts"))}: suite${index}`);
  await build({
    stdin: { contents: `${imports.join("")} export const suites = { ${suites} }; ${entry}`, resolveDir: SUITES },
    bundle: true,
    platform: "node",
    packages: "external",
    logLevel: "error",
    ...options,
  });
  return resolve(options.outfile);
}
