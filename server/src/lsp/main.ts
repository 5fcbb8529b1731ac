import { parentPort } from "node:worker_threads";
import { tuneV8 } from "../common/tune-v8";
import { serveJobs } from "./background/jobs";
import { startServer } from "./server";

// The same bundle is the server and its background thread.
if (parentPort) serveJobs(parentPort);
else {
  startServer();
  tuneV8();
}
