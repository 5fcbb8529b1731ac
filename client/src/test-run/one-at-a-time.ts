const DOUBLE_CLICK_MS = 800;

/** Drops a call while an earlier one is under way, or began so recently that the two are one double click. */
export function oneAtATime<Args extends unknown[]>(
  task: (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  let blockedUntil = 0;
  return async (...args) => {
    const started = performance.now();
    if (started < blockedUntil) return;
    blockedUntil = Number.POSITIVE_INFINITY;
    try {
      await task(...args);
    } finally {
      blockedUntil = started + DOUBLE_CLICK_MS;
    }
  };
}
