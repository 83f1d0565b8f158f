/** The indexes of the `k` highest finite scores, best first. Equal scores keep their order. */
export function topK(scores: Float32Array, k: number): number[] {
  const bestFirst = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || a - b;
  // Letting twice as many gather before each cut costs about as little as a heap does.
  const kept: number[] = [];
  let floor = -Infinity;
  for (let index = 0; index < scores.length && k > 0; index++) {
    if (!((scores[index] as number) > floor)) continue;
    if (kept.push(index) < 2 * k) continue;
    kept.sort(bestFirst).length = k;
    floor = scores[kept[k - 1] as number] as number;
  }
  return kept.sort(bestFirst).slice(0, k);
}
