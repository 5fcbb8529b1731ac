import { workerData } from "node:worker_threads";
import { isIrrelevant, type Skim } from "../disk/skim";

// A thread that skims files ahead of the main one, while that is busy checking.
const skim: Skim = workerData;
for (let index = 0; index < skim.paths.length; index++) isIrrelevant(skim, index);
