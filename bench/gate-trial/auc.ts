// The area under the ROC curve, with an interval from resampling groups of cases.
import { type Figure, random } from '../statistics.ts';

/** The scores of cases that belong together, and so are not independent. */
export interface Group {
  positives: readonly number[];
  negatives: readonly number[];
}

const resamples = 2000;

/** In percent: how often a positive outscores a negative of any group. A tie counts half. */
function area(groups: readonly Group[]): number {
  const positives = groups.flatMap((group) => group.positives);
  const negatives = groups.flatMap((group) => group.negatives);
  let wins = 0;
  for (const positive of positives) for (const negative of negatives) wins += (Math.sign(positive - negative) + 1) / 2;
  return (100 * wins) / (positives.length * negatives.length);
}

/** With `rival`, which scores the same cases in the same groups, the lead over it. */
export function auc(groups: readonly Group[], rival?: readonly Group[]): Figure {
  const over = (indexes: number[]) => {
    const of = (all: readonly Group[]) => area(indexes.flatMap((index) => all[index] ?? []));
    return of(groups) - (rival ? of(rival) : 0);
  };
  const next = random(1);
  const values = Array.from({ length: resamples }, () => over(groups.map(() => Math.floor(next() * groups.length))))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const at = (quantile: number) => values[Math.floor(quantile * values.length)] ?? Number.NaN;
  const n = groups.reduce((total, { positives, negatives }) => total + positives.length + negatives.length, 0);
  return { value: over([...groups.keys()]), low: at(0.025), high: at(0.975), n };
}
