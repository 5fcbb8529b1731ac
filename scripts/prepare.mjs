import { installIfMissing } from "./install.mjs";

installIfMissing();
await import("./build.mjs");
