import { downloadAndUnzipVSCode, runVSCodeCommand } from "@vscode/test-electron";
import { _electron } from "playwright-core";
import { DECOY_VARIABLES } from "./profile.mjs";

export function desktopArguments({ data, extensions }) {
  return [`--user-data-dir=${data}`, `--extensions-dir=${extensions}`, "--use-inmemory-secretstorage"];
}

/** Installs the extension into a downloaded VS Code and shows the profile's workspace. */
export async function openDesktop(profile, vsix) {
  await runVSCodeCommand([...desktopArguments(profile), "--install-extension", vsix]);
  const trust = profile.restricted ? [] : ["--disable-workspace-trust"];
  const application = await _electron.launch({
    executablePath: await downloadAndUnzipVSCode(),
    args: [...desktopArguments(profile), ...trust, "--no-sandbox", "--skip-release-notes", profile.workspace],
    env: { ...process.env, ...DECOY_VARIABLES },
  });
  return { page: await application.firstWindow(), close: () => application.close() };
}
