// Figures with their sample sizes and 95% intervals. Shares and means are in percent.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Figure {
  value: number;
  low: number;
  high: number;
  n: number;
}

const z = 1.96;
const resamples = 2000;

/** Wilson's interval. */
export function share(outcomes: readonly boolean[]): Figure {
  const n = outcomes.length;
  const p = outcomes.filter(Boolean).length / n;
  const centre = (p + (z * z) / (2 * n)) / (1 + (z * z) / n);
  const margin = (z * Math.sqrt((p * (1 - p)) / n + (z * z) / (4 * n * n))) / (1 + (z * z) / n);
  return { value: 100 * p, low: 100 * Math.max(0, centre - margin), high: 100 * Math.min(1, centre + margin), n };
}

/** The mean of scores from 0 to 1, or of paired differences, with a bootstrap interval. */
export function mean(scores: readonly number[]): Figure {
  const next = random(1);
  return { value: average(scores), ...interval(() => average(resampled(scores, next))), n: scores.length };
}

/** How far the mean of `after` lies above that of `before`, with a bootstrap interval that resamples each apart. */
export function rise(before: readonly number[], after: readonly number[]): Figure {
  const next = random(1);
  return {
    value: average(after) - average(before),
    ...interval(() => average(resampled(after, next)) - average(resampled(before, next))),
    n: before.length + after.length,
  };
}

const average = (values: readonly number[]) => (100 * values.reduce((sum, value) => sum + value, 0)) / values.length;

const resampled = (values: readonly number[], next: () => number) =>
  values.map(() => values[Math.floor(next() * values.length)] ?? 0);

function interval(draw: () => number): Pick<Figure, 'low' | 'high'> {
  const draws = Array.from({ length: resamples }, draw).sort((a, b) => a - b);
  const at = (quantile: number) => draws[Math.floor(quantile * resamples)] ?? Number.NaN;
  return { low: at(0.025), high: at(0.975) };
}

export function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  const next = random(seed);
  return items
    .map((item) => ({ item, key: next() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

export function random(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  return () => uniformFloat64(generator);
}
