// Finds the shift of the final hidden state that a correction calls for.
import type { OutputMatrix } from './output-matrix.ts';
import { addTo, difference, dot, unit, type Vector } from './vectors.ts';

/** A token of a text, and the likeliest tokens that the model expected in its place, with their probabilities. */
export interface Prediction {
  token: number;
  expected: ReadonlyMap<number, number>;
  /** How much likelier the token is to become. At 0 the place only tells what must not be disturbed. */
  weight: number;
}

/** The weight of the whole vocabulary beside what was expected. Without it, every rare token would rise. */
const vocabularyShare = 0.5;
/** In units of the mean variance. Less singles out the very tokens; more lets words of like meaning come along. */
const damping = 1;
const iterations = 12;

/**
 * The gradient of a token's log-probability by the hidden state is its row of the output matrix less the expected row.
 * Their sum is divided by the covariance of the rows that the model uses here, so that common words stay where they are.
 */
export async function naturalGradient(matrix: OutputMatrix, predictions: readonly Prediction[]): Promise<Vector> {
  const [pull, use] = [new Map<number, number>(), new Map<number, number>()];
  const add = (sums: Map<number, number>, token: number, term: number) =>
    sums.set(token, (sums.get(token) ?? 0) + term);
  for (const { token, expected, weight } of predictions) {
    add(pull, token, weight);
    for (const [other, probability] of expected) {
      add(pull, other, -weight * probability);
      add(use, other, probability / predictions.length);
    }
  }
  const tokens = [...pull.keys()];
  const [gradient, usual] = [new Float32Array(matrix.width), new Float32Array(matrix.width)];
  const used = (await matrix.rows(tokens)).map((row, index) => {
    const token = tokens[index] ?? 0;
    const share = use.get(token) ?? 0;
    addTo(gradient, row, pull.get(token) ?? 0);
    addTo(usual, row, share);
    return { row, share };
  });
  const { rows } = await matrix.sample();
  const deviations = [...used, ...rows.map((row) => ({ row, share: vocabularyShare / rows.length }))].map(
    ({ row, share }) => ({ row: difference(row, usual), share }),
  );
  const variance = deviations.reduce((sum, { row, share }) => sum + share * dot(row, row), 0) / matrix.width;
  const covariance = (vector: Vector) =>
    deviations.reduce(
      (sum, { row, share }) => addTo(sum, row, share * dot(row, vector)),
      addTo(new Float32Array(matrix.width), vector, damping * variance),
    );
  return unit(solve(covariance, gradient));
}

/** Conjugate gradients: the vector that a symmetric, positive `map` takes to `target`. */
function solve(map: (vector: Vector) => Vector, target: Vector): Vector {
  const [solution, residual] = [new Float32Array(target.length), target.slice()];
  let direction: Vector = target.slice();
  let error = dot(residual, residual);
  const smallEnough = error * 1e-8;
  for (let round = 0; round < iterations && error > smallEnough; round++) {
    const mapped = map(direction);
    const length = error / dot(direction, mapped);
    addTo(solution, direction, length);
    addTo(residual, mapped, -length);
    const left = dot(residual, residual);
    direction = addTo(residual.slice(), direction, left / error);
    error = left;
  }
  return solution;
}
