import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { PassThrough } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const CAPABILITIES = {
  textDocument: {
    diagnostic: {},
    rename: { prepareSupport: true },
    completion: { completionItem: { snippetSupport: true } },
  },
  workspace: {
    diagnostics: { refreshSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
    workspaceFolders: true,
  },
  window: { workDoneProgress: true },
};

const LANGUAGES = { ".ts": "typescript", ".js": "javascript", ".py": "python", ".sh": "shellscript" };

/**
 * Starts the built server over stdio, on a new folder that holds `files`. Both go when the test ends.
 * `answers` holds handlers for the server's requests, by method.
 */
export async function startEditor({
  files = {},
  capabilities = CAPABILITIES,
  roots = ["."],
  answers = {},
  nodeFlags = [],
  ...params
} = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "toolcheck protocol é ")));
  const server = spawn(process.execPath, [...nodeFlags, "dist/cli.js", "lsp", "--stdio"], {
    stdio: ["pipe", "pipe", "inherit", "ipc"],
  });
  const editor = new Editor(server, folder, answers);
  onTestFinished(() => {
    editor.connection.dispose();
    // A last notification may still be on its way, and would hit a broken pipe.
    server.stdin.destroy();
    server.kill();
    rmSync(folder, { recursive: true, force: true });
  });
  for (const [name, text] of Object.entries(files)) editor.write(name, text);
  const workspaceFolders = roots.map((name) => ({ name, uri: editor.uri(name) }));
  const initialize = { processId: process.pid, rootUri: null, workspaceFolders, capabilities, ...params };
  editor.capabilities = (await editor.request("initialize", initialize)).capabilities;
  editor.notify("initialized", {});
  return editor;
}

/** A small editor. A file's name is relative to the folder, unless it is a URI. */
class Editor {
  capabilities;
  /** What the server has sent unasked: `{ method, params }`. */
  received = [];
  private documents = new Map();
  private outbox = new PassThrough({ highWaterMark: 1024 * 1024 });

  constructor(
    readonly server,
    readonly folder,
    answers,
  ) {
    this.connection = createMessageConnection(server.stdout, this.outbox);
    this.outbox.pipe(server.stdin);
    this.connection.onNotification((method, params) => void this.received.push({ method, params }));
    this.connection.onUnhandledProgress((params) => this.received.push({ method: "$/progress", params }));
    this.connection.onRequest((method, params) => {
      this.received.push({ method, params });
      return answers[method]?.(params) ?? null;
    });
    this.connection.listen();
  }

  request = (method, ...params) => this.connection.sendRequest(method, ...params);
  notify = (method, params) => void this.connection.sendNotification(method, params);
  uri = (name) => (name.includes(":") ? name : pathToFileURL(join(this.folder, name)).href);
  document = (name) => this.documents.get(this.uri(name));
  text = (name) => this.document(name)?.getText() ?? readFileSync(join(this.folder, name), "utf8");

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  /** Writes a file behind the editor's back, or deletes it, and reports that as a file watcher does. */
  changeOnDisk(name, text?) {
    if (text === undefined) rmSync(join(this.folder, name), { recursive: true });
    else this.write(name, text);
    this.notify("workspace/didChangeWatchedFiles", {
      changes: [{ uri: this.uri(name), type: text === undefined ? 3 : 2 }],
    });
  }

  open(name, text = this.text(name), languageId = LANGUAGES[extname(name)] ?? extname(name).slice(1)) {
    const uri = this.uri(name);
    this.documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  }

  close(name) {
    this.documents.delete(this.uri(name));
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  /** Replaces the first occurrence of a text, as one incremental edit. */
  replace(name, old, text) {
    this.change(name, [{ range: this.rangeOf(name, old), text }]);
  }

  rangeOf(name, text) {
    const document = this.document(name);
    const start = document.getText().indexOf(text);
    if (start < 0) throw new Error(`${name} does not hold ${text}`);
    return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
  }

  /** Asks about the place just inside the first occurrence of a text. */
  at(method, name, text, params = {}) {
    const { line, character } = this.rangeOf(name, text).start;
    const position = { line, character: character + 1 };
    return this.request(`textDocument/${method}`, { textDocument: { uri: this.uri(name) }, position, ...params });
  }

  async diagnostics(name, ...token) {
    return (await this.request("textDocument/diagnostic", { textDocument: { uri: this.uri(name) } }, ...token)).items;
  }

  /** The rule ids of the errors and warnings. */
  async problems(name) {
    return problemsIn(await this.diagnostics(name));
  }

  /** The diagnostics that were last pushed for a file. */
  published(name) {
    const isIt = ({ method, params }) =>
      method === "textDocument/publishDiagnostics" && this.nameOf(params.uri) === name;
    return this.received.findLast(isIt)?.params.diagnostics;
  }

  /** Waits for a message from the server, and takes it out of `received`. */
  async next(method) {
    const message = await vi.waitUntil(() => this.received.find((each) => each.method === method), 30_000);
    this.received.splice(this.received.indexOf(message), 1);
    return message.params;
  }

  actions(name, text, only?) {
    const params = {
      textDocument: { uri: this.uri(name) },
      range: this.rangeOf(name, text),
      context: { diagnostics: [], only },
    };
    return this.request("textDocument/codeAction", params);
  }

  /** Applies a workspace edit as an editor does: it opens closed files, and refuses edits to another version. */
  apply({ documentChanges }) {
    for (const { kind, uri, textDocument, edits } of documentChanges) {
      const name = this.nameOf(uri ?? textDocument.uri);
      if (kind === "create") {
        this.changeOnDisk(name, "");
        continue;
      }
      if (textDocument.version !== (this.document(name)?.version ?? null)) throw new Error("The edit is stale.");
      if (!this.document(name)) this.open(name);
      this.change(name, [{ text: TextDocument.applyEdits(this.document(name), edits) }]);
    }
  }

  /** Delivers the messages that `send` makes in one write, as when they pile up behind a busy server. */
  async together(send) {
    this.outbox.unpipe();
    send();
    await this.connection.sendNotification("$/end");
    this.server.stdin.write(this.outbox.read());
    this.outbox.pipe(this.server.stdin);
  }

  /** Needs heap-probe.cjs in the server. */
  async heapUsed() {
    this.server.send("measure");
    return (await once(this.server, "message"))[0];
  }

  /** `name: text` for a location. */
  quote({ uri, range }) {
    const name = this.nameOf(uri);
    return `${name}: ${TextDocument.create(uri, "", 0, this.text(name)).getText(range)}`;
  }

  private nameOf(uri) {
    return uri.startsWith("file:")
      ? fileURLToPath(uri)
          .slice(this.folder.length + 1)
          .replaceAll("\\", "/")
      : uri;
  }

  private change(name, contentChanges) {
    const document = this.document(name);
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify("textDocument/didChange", {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }
}

export const problemsIn = (diagnostics) => diagnostics?.filter(({ severity }) => severity <= 2).map(({ code }) => code);

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 30_000 });
