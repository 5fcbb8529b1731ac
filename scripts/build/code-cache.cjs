// Runs the built command, then saves what V8 compiled on the way, so that later runs start sooner.
const { writeFileSync } = require("node:fs");
const { resolve } = require("node:path");

const { scripts } = require(resolve("dist/cli.js"));
for (const [file, script] of scripts) writeFileSync(file, script.createCachedData());
// The examples are meant to have errors.
if (process.exitCode === 1) process.exitCode = 0;
