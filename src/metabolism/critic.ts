// Predicts whether an answer will be corrected, from how it lies to the gap between warm and cold.
import type { HiddenSpace } from '../model/hidden/hidden-space.ts';
import { addTo, dot, norm, scaled, unit, type Vector } from '../model/hidden/vectors.ts';

export interface Critique {
  features: readonly number[];
  corrected: boolean;
}

/** Brings alignments to about the size of the gap, since all weights have one penalty. */
const alignmentScale = 10;
const bestTokens = 3;
const penalty = 1;
const rounds = 400;

/** The size of the gap, and how far the answer goes its way: in its best token, its best few, and on average. */
export async function featuresOf(space: HiddenSpace, error: Vector, answer: string): Promise<number[]> {
  const direction = [...scaled(unit(error), alignmentScale)];
  const best = (await space.alignment({ text: answer, direction })).sort((a, b) => b - a);
  const mean = (count: number) => best.slice(0, count).reduce((sum, each) => sum + each / count, 0);
  return [norm(error), mean(1), mean(bestTokens), mean(best.length)];
}

/** Logistic regression with an L2 penalty. The result gives the chance of a correction. */
export function trainCritic(critiques: readonly Critique[]): (features: readonly number[]) => number {
  const inputOf = (features: readonly number[]) => Float32Array.of(1, ...features);
  const examples = critiques.map(({ features, corrected }) => ({ input: inputOf(features), label: Number(corrected) }));
  const chance = (weights: Vector, input: Vector) => 1 / (1 + Math.exp(-dot(weights, input)));
  // The inverse of a bound on the loss's curvature, so that no step overshoots.
  const rate = 1 / examples.reduce((sum, { input }) => sum + dot(input, input) / 4, penalty);
  let weights: Vector = new Float32Array(examples[0]?.input.length ?? 0);
  let ahead = weights;
  for (let round = 0; round < rounds; round++) {
    const next = scaled(ahead, 1 - rate * penalty);
    for (const { input, label } of examples) addTo(next, input, rate * (label - chance(ahead, input)));
    const momentum = round / (round + 3);
    ahead = addTo(scaled(next, 1 + momentum), weights, -momentum);
    weights = next;
  }
  return (features) => chance(weights, inputOf(features));
}
