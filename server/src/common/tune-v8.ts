import { setFlagsFromString } from "node:v8";

/** A check runs much code a few times each, whereas V8's defaults suit little code that runs very often. */
export function tuneV8(): void {
  // Compile at once, instead of interpreting for hundreds of edits.
  setFlagsFromString("--always-sparkplug --no-baseline-batch-compilation");
  // Its garbage is too little to be worth waking other threads for.
  setFlagsFromString("--no-parallel-scavenge");
  // Optimise only what is really hot, since doing so takes a core and memory. Later versions have no such flag.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=500000");
}
