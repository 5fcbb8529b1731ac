import path from "node:path";
import { Worker } from "node:worker_threads";
import { isIrrelevant } from "../disk/skim";
import type { Input } from "./inputs";

/** Fewer files are skimmed before a thread could start. */
const WORTH_A_THREAD = 2000;

/** Gives the test of whether the input at an index surely holds no request. Most files of a repository hold none. */
export function startSkimming(inputs: Input[]): (index: number) => boolean {
  const skim = {
    paths: inputs.map((input) => (input.isNamed ? "" : input.path)),
    verdicts: new Uint8Array(new SharedArrayBuffer(inputs.length)),
    next: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  };
  if (inputs.length >= WORTH_A_THREAD)
    new Worker(path.join(__dirname, "scout.js"), { workerData: skim, trackUnmanagedFds: false }).unref();
  return (index) => skim.paths[index] !== "" && isIrrelevant(skim, index);
}
