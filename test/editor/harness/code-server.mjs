import { execFileSync, spawn } from "node:child_process";
import { on } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { DECOY_VARIABLES } from "./profile.mjs";

const SERVER_FLAGS = [
  "--auth=none",
  "--bind-addr=127.0.0.1:0",
  "--disable-telemetry",
  "--disable-update-check",
  "--disable-proxy",
  "--disable-getting-started-override",
  "--ignore-last-opened",
];

const BROWSER_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

/** Installs the extension and shows the profile's workspace. */
export async function openCodeServer(profile, vsix) {
  execFileSync(...commandOf(profile, ["--install-extension", vsix]));
  const editor = await startCodeServer(profile);
  await editor.show({});
  return editor;
}

/** `show` loads the workbench. It takes the paths of a test run: `extensionDevelopmentPath` and the like. */
export async function startCodeServer(profile) {
  const trust = profile.restricted ? [] : ["--disable-workspace-trust"];
  const [node, flags, options] = commandOf(profile, [...SERVER_FLAGS, ...trust]);
  const server = spawn(node, flags, { ...options, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const stopServer = () => process.kill(-server.pid, "SIGKILL");
  process.once("exit", stopServer);

  const [host, browser] = await Promise.all([
    hostOf(server),
    chromium.launch({ executablePath: chromiumPath(), args: BROWSER_FLAGS }),
  ]);
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  return {
    page,
    async show(paths) {
      const payload = Object.entries(paths).map(([name, path]) => [name, `vscode-remote://${host}${path}`]);
      const query = new URLSearchParams({ folder: profile.workspace, payload: JSON.stringify(payload) });
      await page.goto(`http://${host}/?${query}`, { timeout: 120_000 });
    },
    async close() {
      await browser.close();
      process.off("exit", stopServer);
      stopServer();
    },
  };
}

/** The `code-server` wrapper is avoided: it takes any `node` on the PATH, and splits arguments at spaces. */
function commandOf({ root, data, extensions }, flags) {
  const prefix = process.env.CODE_SERVER_PREFIX;
  const entry = join(prefix, "share/code-server/out/node/entry.js");
  const PATH = `${join(prefix, "bin")}:/usr/bin:/bin`;
  return [
    join(prefix, "bin/node"),
    [entry, "--user-data-dir", data, "--extensions-dir", extensions, ...flags],
    { env: { ...DECOY_VARIABLES, PATH, HOME: root, TMPDIR: root, EXTENSIONS_GALLERY: "{}" } },
  ];
}

async function hostOf(server) {
  let output = "";
  for await (const [chunk] of on(server.stdout, "data", { close: ["end"] })) {
    output += chunk;
    const host = /listening on http:\/\/([\d.:]+)\//.exec(output)?.[1];
    if (host) return host;
  }
  throw new Error(`code-server did not start:\n${output}`);
}

function chromiumPath() {
  return process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
}
