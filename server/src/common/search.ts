/** A binary search: `test` must be false for some first items and true for all the rest. Gives the length if it never holds. */
export function firstIndexWhere<T>(items: T[], test: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
