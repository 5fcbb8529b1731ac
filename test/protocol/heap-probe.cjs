// Loaded into a server under test, which then answers each message on its IPC channel with the size of its live heap.
process.on("message", () => {
  gc();
  process.send(process.memoryUsage().heapUsed);
});
