import { parentPort } from "node:worker_threads";
import { type Skim, skimNext } from "../disk/skim";

// A thread that skims files ahead of the main one, while that is busy checking.
parentPort?.once("message", (skim: Skim) => {
  while (skimNext(skim));
});
