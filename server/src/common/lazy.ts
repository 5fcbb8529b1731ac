/** Runs `compute` on the first call and gives the same result ever after. */
export function lazy<T>(compute: () => T): () => T {
  let box: { result: T } | undefined;
  return () => {
    box ??= { result: compute() };
    return box.result;
  };
}

/** Runs `compute` once for each key. */
export function memoised<Key, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}

/** Works out one answer for each object, and keeps it for as long as the object lives. */
export function perObject<Key extends object, Answer>(work: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, work(key));
    return answers.get(key) as Answer;
  };
}

/** Runs `compute` once for each key, and forgets the answers when the work at hand yields. */
export function perBurst<Key, T>(compute: (key: Key) => T): (key: Key) => T {
  let answer: ((key: Key) => T) | undefined;
  return (key) => {
    if (!answer) queueMicrotask(() => (answer = undefined));
    answer ??= memoised(compute);
    return answer(key);
  };
}
