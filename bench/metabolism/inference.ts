// Slopes, ranks and bootstrap intervals, for figures that are not percentages.
import { type Figure, random } from '../statistics.ts';

const resamples = 2000;

export const average = (values: readonly number[]) => values.reduce((sum, each) => sum + each, 0) / values.length;

/** A statistic with its 95% interval, from resampling whole units. */
export function bootstrap<Unit>(units: readonly Unit[], statistic: (some: readonly Unit[]) => number): Figure {
  const next = random(1);
  const resample = () => units.map((unit) => units[Math.floor(next() * units.length)] ?? unit);
  const values = Array.from({ length: resamples }, () => statistic(resample()))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const at = (quantile: number) => values[Math.floor(quantile * values.length)] ?? Number.NaN;
  return { value: statistic(units), low: at(0.025), high: at(0.975), n: units.length };
}

function covariance(xs: readonly number[], ys: readonly number[]): number {
  const [meanX, meanY] = [average(xs), average(ys)];
  return average(xs.map((x, index) => (x - meanX) * ((ys[index] ?? 0) - meanY)));
}

/** By least squares, against 0, 1, 2 and so on. */
export function slope(values: readonly number[]): number {
  const places = values.map((_, place) => place);
  return covariance(places, values) / covariance(places, places);
}

/** From 1; ties share the mean of their ranks. */
function ranks(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2 + 1);
}

/** Spearman's correlation of `xs` with the values of all curves together. 0 where the values are all one. */
export function spearman(xs: readonly number[], curves: readonly (readonly number[])[]): number {
  const [a, b] = [ranks(curves.flatMap(() => xs)), ranks(curves.flat())];
  return covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b)) || 0;
}

/** The chance of so high a correlation, where each curve's values come in any order. */
export function spearmanP(xs: readonly number[], curves: readonly (readonly number[])[]): number {
  const found = spearman(xs, curves);
  const next = random(1);
  const shuffled = (curve: readonly number[]) =>
    curve
      .map((value) => ({ value, key: next() }))
      .sort((a, b) => a.key - b.key)
      .map(({ value }) => value);
  const asHigh = Array.from({ length: resamples }, () => spearman(xs, curves.map(shuffled))).filter(
    (each) => each >= found,
  );
  return (asHigh.length + 1) / (resamples + 1);
}

/** The chance that a corrected episode has a higher risk than another. */
export function areaUnderCurve(episodes: readonly { risk: number; corrected: boolean }[]): number {
  const ranked = ranks(episodes.map(({ risk }) => risk)).filter((_, index) => episodes[index]?.corrected);
  return (average(ranked) - (ranked.length + 1) / 2) / (episodes.length - ranked.length);
}
