/** Runs `compute` on the first call and gives the same result ever after. */
export function lazy<T>(compute: () => T): () => T {
  let box: { result: T } | undefined;
  return () => {
    box ??= { result: compute() };
    return box.result;
  };
}
