import assert from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const LANGUAGES = { ts: "typescript", json: "json", py: "python", yaml: "yaml", sh: "shellscript" };
const CAPABILITIES = {
  workspace: { configuration: true },
  textDocument: {
    publishDiagnostics: {},
    completion: {
      completionItem: { snippetSupport: true, resolveSupport: { properties: ["documentation"] } },
      completionList: { itemDefaults: ["editRange"] },
    },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
};

/** What the edits rewrite: where it is, and its texts with and without a fault. */
const LIMIT = {
  startIn: (text) => text.indexOf("1024", text.indexOf("max_tokens")),
  first: "1024",
  sound: (version) => String(1000 + version),
  broken: (version) => `"${10 + (version % 90)}"`,
};

/** A text halfway through a conversation. Its length changes, so all that follows moves. */
export const MESSAGE_TEXT = {
  startIn: (text) => text.indexOf('"I will look', text.length / 2),
  first: '"I will look that up."',
  sound: (version) => `"I will look up ${version}."`,
  broken: String,
};

/** Starts a server on one document and waits for its first diagnostics, which must hold no error. */
export async function openSession(server, folder, { name, text, site = LIMIT }) {
  const file = join(folder, name);
  writeFileSync(file, text);
  const textDocument = { uri: pathToFileURL(file).href };
  const document = TextDocument.create(textDocument.uri, LANGUAGES[name.split(".").at(-1)], 1, text);
  const editAt = document.positionAt(site.startIn(text));
  let written = site.first;

  const startedAt = performance.now();
  const child = spawn(server.command[0], server.command.slice(1), { cwd: folder, stdio: ["pipe", "pipe", "ignore"] });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  let onPush = () => {};
  connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => onPush(diagnostics));
  connection.onRequest((_, params) => params?.items?.map(({ section }) => server.settings?.[section] ?? null) ?? null);
  connection.listen();
  await initialise(connection, server, folder);

  const ask = (method, params) => connection.sendRequest(`textDocument/${method}`, { textDocument, ...params });
  let isBroken = false;
  let version = 1;
  const isRight = (diagnostics) => {
    const errors = diagnostics.filter(({ severity }) => severity <= 2);
    return isBroken ? errors.some(({ range }) => Math.abs(range.start.line - editAt.line) <= 2) : errors.length === 0;
  };
  const diagnostics = async () => {
    if (server.pushes) return new Promise((resolve) => (onPush = (items) => isRight(items) && resolve(items)));
    const { items } = await ask("diagnostic");
    assert(isRight(items), `${server.name} gave a wrong answer on ${name}: ${JSON.stringify(items.slice(0, 2))}`);
    return items;
  };
  connection.sendNotification("textDocument/didOpen", {
    textDocument: { ...textDocument, languageId: document.languageId, version, text },
  });
  await diagnostics();

  return {
    startup: performance.now() - startedAt,
    ask,
    diagnostics,
    editAt,
    positionOf: (part) => document.positionAt(text.indexOf(part) + 1),
    /** Gives the value the wrong type, or the right one again. */
    edit() {
      isBroken = !isBroken;
      const range = { start: editAt, end: { ...editAt, character: editAt.character + written.length } };
      written = (isBroken ? site.broken : site.sound)(++version);
      const contentChanges = [{ range, text: written }];
      connection.sendNotification("textDocument/didChange", {
        textDocument: { ...textDocument, version },
        contentChanges,
      });
    },
    megabytes: () => residentKilobytes(child.pid) / 1024,
    async close() {
      connection.dispose();
      child.kill();
      await once(child, "exit");
    },
  };
}

async function initialise(connection, server, folder) {
  const rootUri = pathToFileURL(folder).href;
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri,
    workspaceFolders: [{ uri: rootUri, name: "bench" }],
    capabilities: {
      ...CAPABILITIES,
      textDocument: { ...CAPABILITIES.textDocument, diagnostic: server.pushes ? undefined : {} },
    },
    initializationOptions: server.options,
  });
  connection.sendNotification("initialized", {});
  if (server.settings) connection.sendNotification("workspace/didChangeConfiguration", { settings: server.settings });
}

/** Of a process and all that it started. */
function residentKilobytes(pid) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const total = (id) =>
    processes.reduce((sum, [own, parent, rss]) => sum + (own === id ? rss : parent === id ? total(own) : 0), 0);
  return total(pid);
}
