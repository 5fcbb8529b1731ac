import { createConnection, type ServerCapabilities } from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { registerCodeActions } from "./code-actions";
import { registerCommands } from "./commands/commands";
import { registerCompletion } from "./completion";
import { Diagnostics } from "./diagnostics";
import { Inbox } from "./inbox";
import { registerNavigation } from "./navigation";
import { registerNotebooks } from "./notebook";
import type { Session } from "./session";
import { registerStatus } from "./status";
import { registerSync } from "./sync";
import { registerTestRuns } from "./test-run";
import { Workspace } from "./workspace";

/** Each one sets its handlers and gives the capabilities that it adds. */
const FEATURES: ((session: Session) => ServerCapabilities)[] = [
  registerSync,
  registerNotebooks,
  ({ diagnostics }) => diagnostics.register(),
  registerCodeActions,
  registerCompletion,
  registerNavigation,
  registerCommands,
  registerStatus,
  registerTestRuns,
];

/** The command line chooses the transport: `--stdio` or `--node-ipc`. */
export function startServer(): void {
  const inbox = new Inbox();
  const connection = createConnection({ messageStrategy: inbox });
  connection.onInitialize((client) => {
    const workspace = new Workspace(client);
    const basics = { connection, client, workspace, inbox };
    const session = { ...basics, diagnostics: new Diagnostics(basics) };
    const capabilities = Object.assign({}, ...FEATURES.map((register) => register(session)));
    connection.console.info(`Toolcheck ${version} has started.`);
    return { capabilities, serverInfo: { name: "toolcheck", version } };
  });
  connection.listen();
}
