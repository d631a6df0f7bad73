// Decides which concepts bear on a question, and what they make of its answer.
import { addTo, bounded, difference, dot, norm, scaled, type Vector } from '../model/hidden/vectors.ts';
import { type Concept, longest } from './state.ts';

export interface Bearing {
  /** The cold state that acts on the answer. */
  cold: Vector;
  /** Warm less cold: what the user has been asking for that cold does not yet hold. */
  error: Vector;
}

/** The logits that cold state of full length adds to a token that lies exactly its way. */
export const fullScale = 20;
/** A concept begins to act at the first cosine between a question and one that was corrected, and acts fully at the second. */
const reach = { from: 0.3, full: 0.45 };
/** A drift of fewer logits is not worth the slower writing. */
const leastLogits = 0.5;

/** From 0 to 1. `question` is an embedding. */
export function relevanceOf({ steps }: Concept, question: Vector): number {
  const likeness = Math.max(...steps.map(({ situation }) => dot(situation, question)));
  return Math.max(0, Math.min(1, (likeness - reach.from) / (reach.full - reach.from)));
}

/** Undefined where no concept bears on the question. */
export function bearingOn(concepts: readonly Concept[], question: Vector): Bearing | undefined {
  const near = concepts
    .map((concept) => ({ ...concept, relevance: relevanceOf(concept, question) }))
    .filter(({ relevance }) => relevance > 0);
  if (!near[0]) return undefined;
  const [colds, errors] = [new Float32Array(near[0].cold.length), new Float32Array(near[0].cold.length)];
  for (const { warm, cold, relevance } of near) {
    addTo(colds, cold, relevance);
    addTo(errors, difference(warm, cold), relevance);
  }
  return { cold: bounded(colds, longest.cold), error: errors };
}

/** Cold state as an engine takes it. */
export function driftOf(cold: Vector, scale = fullScale): number[] | undefined {
  return norm(cold) * scale < leastLogits ? undefined : [...scaled(cold, scale)];
}
