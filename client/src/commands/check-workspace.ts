import { commands } from "vscode";
import type { Server } from "../server";

/** The server shows the progress, with its cancel button, and the outcome. */
export async function checkWorkspace(server: Server): Promise<void> {
  const summary = await server.request("toolcheck/checkWorkspace", {});
  if (summary && summary.errors + summary.warnings > 0)
    await commands.executeCommand("workbench.panel.markers.view.focus");
}
