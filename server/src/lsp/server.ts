import type { MessagePort } from "node:worker_threads";
import {
  createConnection,
  PortMessageReader,
  PortMessageWriter,
  type ServerCapabilities,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { LargeDocuments } from "./background/large-documents";
import { registerMirror } from "./background/mirror";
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

/** Sets its handlers and gives the capabilities that it adds. */
type Feature = (session: Session) => ServerCapabilities;

const FEATURES: Feature[] = [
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

/** What is passed on to a large document's thread. */
const DOCUMENT_FEATURES: Feature[] = [registerMirror, registerCodeActions, registerCompletion, registerNavigation];

/** The command line chooses the transport: `--stdio` or `--node-ipc`. */
export function startServer(): void {
  const inbox = new Inbox();
  const connection = createConnection({ messageStrategy: inbox });
  connection.onInitialize((client) => {
    const workspace = new Workspace(client);
    const large = new LargeDocuments(workspace, client);
    const capabilities = register(FEATURES, { connection, client, workspace, inbox, large });
    connection.console.info(`Toolcheck ${version} has started.`);
    return { capabilities, serverInfo: { name: "toolcheck", version } };
  });
  connection.listen();
}

/** The server on a large document's thread. Its client is the main thread. */
export function startDocumentServer(port: MessagePort): void {
  const inbox = new Inbox();
  const connection = createConnection(new PortMessageReader(port), new PortMessageWriter(port), {
    messageStrategy: inbox,
  });
  connection.onInitialize((client) => ({
    capabilities: register(DOCUMENT_FEATURES, { connection, client, workspace: new Workspace(client), inbox }),
  }));
  connection.listen();
}

function register(features: Feature[], basics: Omit<Session, "diagnostics">): ServerCapabilities {
  const session = { ...basics, diagnostics: new Diagnostics(basics) };
  return Object.assign({}, ...features.map((feature) => feature(session)));
}
