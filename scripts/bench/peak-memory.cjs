// Preloaded into the command that is measured.
process.on("exit", () => console.error(process.resourceUsage().maxRSS));
