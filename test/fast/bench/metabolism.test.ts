// The metabolism benchmark's cases, scoring and statistics.
import { expect, it } from 'vitest';
import { development } from '../../../bench/metabolism/cases/development.ts';
import { reported } from '../../../bench/metabolism/cases/reported.ts';
import { areaUnderCurve, slope, spearman, spearmanP } from '../../../bench/metabolism/inference.ts';
import { asAsked, mentions } from '../../../bench/metabolism/scoring.ts';

it.each([development, reported])('holds words out of every correction and question', ({ concepts }) => {
  const texts = concepts.flatMap((each) => [...each.corrections, ...each.taughtOn, ...each.askedLater]);
  for (const { corrections, heldOutWords, taughtWords, askedLater } of concepts) {
    expect(new Set(corrections).size).toBe(20);
    expect(texts.filter((text) => mentions(text, heldOutWords))).toEqual([]);
    expect(askedLater.filter((text) => mentions(text, taughtWords))).toEqual([]);
  }
});

it('counts an answer with a domain word, unless it is a heap of them', () => {
  const [astronomy] = development.concepts;
  const answers = ['List the planets.', 'Use stars, moons, comets.', 'Use stars moons comets.', 'Use apples.'];
  expect(answers.map((answer) => asAsked(answer, astronomy))).toEqual([true, true, false, false]);
});

it('computes slopes, rank correlations and areas', () => {
  expect(slope([1, 3, 5])).toBeCloseTo(2);
  const xs = [1, 2, 3, 4, 5];
  expect(spearman(xs, [[10, 30, 20, 50, 40]])).toBeCloseTo(0.8);
  expect(spearmanP(xs, [xs])).toBeCloseTo(1 / 120, 2);
  expect(spearmanP(xs, [[0, 0, 0, 0, 0]])).toBe(1);
  const episodes = [0.1, 0.5, 0.5, 0.9].map((risk, at) => ({ risk, corrected: at > 1 }));
  expect(areaUnderCurve(episodes)).toBe(0.875);
});
