export const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs the contenders in turn, round after round, so that drift hits all alike. Gives each one's samples. */
export async function interleaved(rounds, contenders) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, sample] of contenders.entries()) samples[index].push(await sample());
  return samples;
}
