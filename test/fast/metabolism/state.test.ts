// Warm and cold state as a fold over steps, where it acts, and the critic's learner.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { trainCritic } from '../../../src/metabolism/critic.ts';
import { piecesOf } from '../../../src/metabolism/digest.ts';
import { bearingOn, driftOf } from '../../../src/metabolism/drift.ts';
import { conceptsOf, longest, type Step } from '../../../src/metabolism/state.ts';
import { norm, unit } from '../../../src/model/hidden/vectors.ts';

const seeded = { seed: 1, numRuns: 50 };
const axis = (which: number) => Float32Array.from({ length: 8 }, (_, at) => Number(at === which));
const step = (more: Partial<Step> = {}): Step => ({
  ...{ text: '', direction: axis(0), meaning: axis(0), situation: axis(0), consolidated: true },
  ...more,
});
const anyStep = fc
  .tuple(fc.array(fc.integer({ min: -1, max: 4 }), { minLength: 8, maxLength: 8 }), fc.nat(1), fc.nat(9))
  .map(([parts, concept, slept]) =>
    step({ direction: unit(Float32Array.from(parts)), meaning: axis(concept), consolidated: slept > 0 }),
  );
const anySteps = fc.array(anyStep, { maxLength: 120, size: 'max' });

it('keeps both vectors within their bounds', () => {
  fc.assert(
    fc.property(anySteps, (steps) =>
      conceptsOf(steps)
        .flatMap(({ course }) => course)
        .every(({ warm, cold }) => norm(warm) <= longest.warm + 1e-5 && norm(cold) <= longest.cold + 1e-5),
    ),
    seeded,
  );
});

it('keeps a concept the same whatever is taught on another', () => {
  fc.assert(
    fc.property(anySteps, (steps) => {
      for (const concept of conceptsOf(steps)) expect(conceptsOf(concept.steps)[0].cold).toEqual(concept.cold);
      expect(conceptsOf(steps)).toHaveLength(new Set(steps.map(({ meaning }) => meaning.join())).size);
    }),
    seeded,
  );
});

it('moves warm at once, and cold only in sleep', () => {
  const [{ warm, cold }] = conceptsOf(Array(5).fill(step({ consolidated: false })));
  expect(norm(warm)).toBeGreaterThan(1);
  expect(norm(cold)).toBe(0);
  expect(driftOf(cold)).toBeUndefined();
});

it('replays from the third like step, and never for unlike ones', () => {
  const [{ course }] = conceptsOf([0, 1, 0, 2, 0, 3].map((which) => step({ direction: axis(which) })));
  expect(course.map(({ replayed }) => replayed)).toEqual([false, false, false, false, true, false]);
  expect(norm(course[4].cold)).toBeGreaterThan(4 * norm(course[3].cold));
});

it('acts only on questions like those that were corrected', () => {
  const concepts = conceptsOf(Array(10).fill(step()));
  expect(bearingOn(concepts, axis(0)).cold).toEqual(concepts[0].cold);
  expect(bearingOn(concepts, axis(1))).toBeUndefined();
});

it('favours content words, and pushes away a refused one only where the answer had it', () => {
  const weights = (answer: string) =>
    Object.fromEntries(
      piecesOf('Use the yarn tool, not npm.', answer).map(({ text, weight }) => [text.trim(), weight]),
    );
  expect(weights('Run npm install.')).toMatchObject({ yarn: 1, the: 0, not: 0, npm: -1, '.': 0 });
  expect(weights('Run it.')).toMatchObject({ yarn: 1, npm: 0 });
});

it('cuts any correction into pieces that spell it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(
        piecesOf(text, '')
          .map((piece) => piece.text)
          .join(''),
      ).toBe(text.trimEnd());
    }),
    seeded,
  );
});

it('learns which feature goes with corrections', () => {
  const risk = trainCritic(
    Array.from({ length: 40 }, (_, at) => ({ features: [at % 3, at % 2], corrected: at % 2 === 0 })),
  );
  expect(risk([1, 0])).toBeGreaterThan(0.7);
  expect(risk([1, 1])).toBeLessThan(0.3);
});
