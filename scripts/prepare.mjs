await import("./build.mjs");
