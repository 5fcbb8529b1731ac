/** Whether parsed JSON holds a number beyond the integers that JavaScript keeps exactly, as a 64-bit id is. */
export function holdsRounded(data: unknown): boolean {
  if (typeof data === "number") return Math.abs(data) > Number.MAX_SAFE_INTEGER;
  return typeof data === "object" && data !== null && Object.values(data).some(holdsRounded);
}
