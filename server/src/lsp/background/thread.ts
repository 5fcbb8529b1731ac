import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { Workspace } from "../workspace";
import type { Batch, Job } from "./jobs";

/** How long a finished thread stays warm for the next job before it gives its memory back. */
const LINGER_MS = 10_000;

let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;

/** Checks files on a thread of their own. Aborting ends that thread at once, whatever it is doing, and throws. */
export async function* inBackground(
  uris: Job["uris"],
  workspace: Workspace,
  signal?: AbortSignal,
): AsyncGenerator<Batch> {
  const open = workspace
    .documents()
    .filter(({ isLarge, file }) => !isLarge || !uris || uris.includes(file.uri))
    .map(({ file, switchTo }) => ({ ...file, switchTo }));
  const worker = takeWorker();
  let isFinished = false;
  try {
    worker.postMessage({ uris, folders: workspace.folders, open } satisfies Job);
    for await (const [batch] of on(worker, "message", { signal }) as AsyncIterable<[Batch]>) {
      isFinished = batch.done === batch.total;
      yield batch;
      if (isFinished) return;
    }
  } finally {
    if (isFinished && !idle) idle = { worker, timer: setTimeout(() => takeWorker().terminate(), LINGER_MS) };
    else void worker.terminate();
  }
}

function takeWorker(): Worker {
  const worker = idle?.worker ?? new Worker(__filename);
  clearTimeout(idle?.timer);
  idle = undefined;
  return worker;
}
