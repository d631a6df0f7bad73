// What the user is shown of the state: each concept's course, in numbers.
import type { Steps } from '../memory/steps.ts';
import { difference, norm } from '../model/hidden/vectors.ts';
import { conceptsOf, longest } from './state.ts';

export interface ConceptOverview {
  model: string;
  /** Its first correction. */
  label: string;
  /** How many of its corrections no sleep has been through, and for how many replay fired. */
  unslept: number;
  replays: number;
  /** After each correction: the lengths of warm, of cold and of their difference. */
  course: { warm: number; cold: number; drift: number }[];
}

export interface Overview {
  /** The longest course first. */
  concepts: ConceptOverview[];
  /** How many corrections have no step yet. */
  waiting: number;
  /** The bounds on the lengths. */
  longest: { warm: number; cold: number };
}

const labelCharacters = 120;
const rounded = (length: number) => Math.round(length * 1000) / 1000;

export function overviewOf(steps: Steps): Overview {
  const live = steps.live();
  const concepts = [...new Set(live.map(({ model }) => model))].flatMap((model) =>
    conceptsOf(live.filter((step) => step.model === model)).map(({ steps: own, course }) => ({
      model,
      label: [...(own[0]?.text ?? '').replace(/\s+/g, ' ')].slice(0, labelCharacters).join(''),
      unslept: own.filter(({ consolidated }) => !consolidated).length,
      replays: course.filter(({ replayed }) => replayed).length,
      course: course.map(({ warm, cold }) => ({
        warm: rounded(norm(warm)),
        cold: rounded(norm(cold)),
        drift: rounded(norm(difference(warm, cold))),
      })),
    })),
  );
  concepts.sort((a, b) => b.course.length - a.course.length);
  return { concepts, waiting: steps.pending().length, longest };
}
