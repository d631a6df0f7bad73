// Warm and cold state, as a fold over the steps that hold. None is stored, so a step that goes leaves no trace.
import type { StoredStep } from '../memory/steps.ts';
import { addTo, bounded, difference, dot, meanOf, norm, scaled, unit, type Vector } from '../model/hidden/vectors.ts';

export type Step = Omit<StoredStep, 'model'>;

export interface Moment {
  warm: Vector;
  cold: Vector;
  /** Whether replay fired for this step. */
  replayed: boolean;
}

/** Corrections that mean much the same, with a state of their own. */
export interface Concept extends Pick<Moment, 'warm' | 'cold'> {
  steps: Step[];
  /** The state after each step. */
  course: Moment[];
}

/** The direction that sleep adds to cold for a step, if any. The bank holds the concept's steps up to that one. */
export type Replay = (step: Step, bank: readonly Step[]) => Vector | undefined;

export const longest = { warm: 2, cold: 1 };
const warmKept = 0.85;
const warmGain = 0.5;
/** The part of the way to warm that cold goes for each step. */
const coldRate = 0.005;
const replayGain = 0.06;
const bankSize = 40;
export const leastCluster = 3;
/** The cosine of two steps from which they are alike, and that of a correction's meaning and its concept's. */
const likeStep = 0.1;
const sameConcept = 0.3;

export const replayByVector: Replay = (step, bank) => {
  const like = bank.map(({ direction }) => direction).filter((other) => dot(other, step.direction) >= likeStep);
  return like.length >= leastCluster ? unit(meanOf(like)) : undefined;
};

/** `steps` are of one model, oldest first. Sleep takes each step once, so more sleeps add nothing. */
export function conceptsOf(steps: readonly Step[], replay: Replay = replayByVector): Concept[] {
  return grouped(steps).map((group) => folded(group, replay));
}

function grouped(steps: readonly Step[]): Step[][] {
  const groups: { sum: Vector; members: Step[] }[] = [];
  for (const step of steps) {
    const cosines = groups.map(({ sum }) => dot(sum, step.meaning) / norm(sum));
    const nearest = groups[cosines.indexOf(Math.max(sameConcept, ...cosines))];
    if (nearest) {
      addTo(nearest.sum, step.meaning);
      nearest.members.push(step);
    } else groups.push({ sum: step.meaning.slice(), members: [step] });
  }
  return groups.map(({ members }) => members);
}

function folded(steps: Step[], replay: Replay): Concept {
  let warm: Vector = new Float32Array(steps[0]?.direction.length ?? 0);
  let cold = warm;
  const bank: Step[] = [];
  const course = steps.map((step): Moment => {
    warm = bounded(addTo(scaled(warm, warmKept), step.direction, warmGain), longest.warm);
    if (!step.consolidated) return { warm, cold, replayed: false };
    bank.push(step);
    const term = replay(step, bank.slice(-bankSize));
    const averaged = addTo(cold.slice(), difference(warm, cold), coldRate);
    cold = bounded(term ? addTo(averaged, term, replayGain) : averaged, longest.cold);
    return { warm, cold, replayed: term !== undefined };
  });
  return { steps, course, warm, cold };
}
