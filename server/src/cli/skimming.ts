import path from "node:path";
import { Worker } from "node:worker_threads";
import { isIrrelevant } from "../disk/skim";
import type { Input } from "./inputs";

/** Fewer files are skimmed before a thread could start. */
const WORTH_A_THREAD = 1000;

let scout: Worker | undefined;

/** Starts the second thread as soon as there are enough files for it, so that it gets ready while the rest are found. */
export function expectFiles(count: number): void {
  if (count < WORTH_A_THREAD || scout) return;
  scout = new Worker(path.join(__dirname, "scout.js"), { trackUnmanagedFds: false });
  scout.unref();
}

/** Gives the test of whether the input at an index surely holds no request. Most files of a repository hold none. */
export function startSkimming(inputs: Input[]): (index: number) => boolean {
  const skim = {
    paths: inputs.map((input) => (input.isNamed ? "" : input.path)),
    verdicts: new Uint8Array(new SharedArrayBuffer(inputs.length)),
    next: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  };
  expectFiles(inputs.length);
  scout?.postMessage(skim);
  return (index) => skim.paths[index] !== "" && isIrrelevant(skim, index);
}
