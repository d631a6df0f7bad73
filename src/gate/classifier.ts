// A scar's classifier: logistic regression over embeddings, with an L2 penalty and a fixed prior.
import { cosineOf } from '../model/embedder.ts';

export interface Example {
  /** Of unit length. */
  vector: Float32Array;
  /** A look-alike resembles a failure and was right; an unrelated example was right too. */
  role: 'failure' | 'look-alike' | 'unrelated';
}

/** Gives the risk of a text from its vector, from 0 to 1. */
export type Classifier = (vector: Float32Array) => number;

export const failureWeight = 5;
/** From these risks on, a request raises caution, and a tool call is put to the user. */
export const thresholds = { request: 0.7, action: 0.85 };
/** The log-odds of a text that is like no example. It is not learned, since a scar may have nothing but failures. */
const prior = -3;
/** The inverse of the penalty. */
const trust = 10;
const rounds = 30;
const halvings = 24;

const sigmoid = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/**
 * Solves the dual, one example at a time: the weights are a sum of the examples, each counted by how wrong it still is.
 * That needs no step size and no seed. It takes time in proportion to the number of examples.
 */
export function train(examples: readonly Example[], weightOfFailure = failureWeight): Classifier {
  const weights = new Float32Array(examples[0]?.vector.length ?? 0);
  const terms = examples.map(({ vector, role }) => ({
    vector,
    sign: role === 'failure' ? 1 : -1,
    most: trust * (role === 'failure' ? weightOfFailure : 1),
    share: 0,
  }));
  for (let round = 0; round < rounds; round++) {
    for (const term of terms) {
      const { vector, sign, most, share } = term;
      term.share = bestShare(sign * (cosineOf(weights, vector) + prior) - share, most);
      const step = sign * (term.share - share);
      for (let index = 0; index < weights.length; index++)
        weights[index] = (weights[index] ?? 0) + step * (vector[index] ?? 0);
    }
  }
  return (vector) => sigmoid(cosineOf(weights, vector) + prior);
}

/** Where an example's share equals its weighted error, given its margin without itself. */
function bestShare(margin: number, most: number): number {
  let [low, high] = [0, most];
  for (let step = 0; step < halvings; step++) {
    const middle = (low + high) / 2;
    if (middle < most * sigmoid(-margin - middle)) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
