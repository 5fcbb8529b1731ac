import { setFlagsFromString } from "node:v8";
import { parentPort } from "node:worker_threads";
import { serveJobs } from "./background/jobs";
import { startServer } from "./server";

// The same bundle is the server and its background thread.
if (parentPort) serveJobs(parentPort);
else {
  startServer();
  // An edit runs much code just a few times, which V8 would otherwise go on interpreting for hundreds of edits.
  setFlagsFromString("--always-sparkplug --no-lazy-feedback-allocation");
}
