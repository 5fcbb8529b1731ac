import { type MessagePort, workerData } from "node:worker_threads";
import { TextDocument } from "vscode-languageserver-textdocument";
import { uriOf } from "../../disk/paths";
import { walk } from "../../disk/walk";
import { openWorkspace, type Surroundings } from "../../disk/workspace";
import type { TextFile } from "../../readers/reader";
import { Converter } from "../convert";
import { OpenDocument } from "../document";
import { startDocumentServer } from "../server";
import { uriKey } from "../uris";
import { reportOnClosed } from "./closed-file";
import { DOCUMENT_THREAD } from "./document-thread";
import { type Report, reportOnOpen } from "./report";

export interface Job {
  /** The files to check. Without them, every file in the folders is. */
  uris: string[] | undefined;
  folders: string[];
  open: OpenFile[];
}

interface OpenFile extends TextFile {
  switchTo: string | undefined;
}

/** The answer to a job comes in batches, since a message for each of many small files would cost more than its check. */
export interface Batch {
  reports: Report[];
  done: number;
  total: number;
}

const BATCH_MS = 50;

/** The background thread's side. */
export function serveJobs(port: MessagePort): void {
  if (workerData === DOCUMENT_THREAD) startDocumentServer(port);
  else
    port.on("message", (job: Job) => {
      for (const batch of batchesOf(job)) port.postMessage(batch);
    });
}

function* batchesOf({ uris, folders, open }: Job): Generator<Batch> {
  const openFiles = new Map(open.map((file) => [uriKey(file.uri), file]));
  const disk = openWorkspace(folders, (uri) => openFiles.get(uriKey(uri))?.text);
  const files = uris ?? filesIn(folders).filter((uri) => !disk.surroundingsOf(uri).ignored);
  let reports: Report[] = [];
  let due = 0;
  for (const [done, uri] of files.entries()) {
    if (performance.now() > due) {
      yield { reports, done, total: files.length };
      reports = [];
      due = performance.now() + BATCH_MS;
    }
    const file = openFiles.get(uriKey(uri));
    const surroundings = disk.surroundingsOf(uri);
    reports.push(
      file ? reportOnOpen(documentOf(file, surroundings), new Converter()) : reportOnClosed(uri, surroundings),
    );
  }
  yield { reports, done: files.length, total: files.length };
}

/** One workspace folder may lie inside another. */
function filesIn(folders: string[]): string[] {
  return [...new Set(folders.flatMap((folder) => walk(folder).map(({ path }) => uriOf(path))))];
}

function documentOf({ uri, languageId = "", text, switchTo }: OpenFile, surroundings: Surroundings): OpenDocument {
  return new OpenDocument(TextDocument.create(uri, languageId, 0, text), surroundings, switchTo);
}
