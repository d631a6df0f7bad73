// Metabolism's part in one turn: the drift under which the answer is written, and the critic's word on it.
import type { Steps } from '../memory/steps.ts';
import type { Engine } from '../model/engine.ts';
import { featuresOf, trainCritic } from './critic.ts';
import { readCharacters } from './digest.ts';
import { bearingOn, driftOf } from './drift.ts';
import { conceptsOf } from './state.ts';

export interface Leaning {
  drift: number[] | undefined;
  /** Keeps what the critic saw in a whole answer, and gives the notes to show with it. */
  review(answer: string): Promise<string[]>;
}

/** The critic speaks once it has seen this many answers, and where a correction is this likely. */
const leastCritiques = 8;
const worrying = 0.7;

export const driftNote = 'Metabolism leaned this answer toward your earlier corrections.';
export const criticNote = 'You have usually corrected answers like this one. Check it.';

/** Undefined where no concept bears on the question. An answer goes on without an embedder, and without a critic. */
export async function leaningFor(
  steps: Steps,
  engine: Engine,
  turn: { id: string; question: string },
): Promise<Leaning | undefined> {
  const space = engine.hidden;
  if (!space) return undefined;
  const { model } = await engine.info();
  const concepts = conceptsOf(steps.live(model));
  if (concepts.length === 0) return undefined;
  const [question] = await steps.embedder.embed([turn.question.slice(0, readCharacters)]).catch(() => []);
  const bearing = question && bearingOn(concepts, question);
  if (!bearing) return undefined;
  const drift = driftOf(bearing.cold);
  return {
    drift,
    async review(answer) {
      const notes = drift ? [driftNote] : [];
      const features = await featuresOf(space, bearing.error, answer).catch(() => undefined);
      if (!features) return notes;
      const earlier = steps.critiques(model);
      steps.addCritique(turn.id, model, features);
      const worried = earlier.length >= leastCritiques && trainCritic(earlier)(features) >= worrying;
      return worried ? [...notes, criticNote] : notes;
    },
  };
}
