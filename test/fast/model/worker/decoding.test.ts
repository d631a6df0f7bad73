// The parts of decoding that need no model: prefix reuse, steering and slice sizes.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reusePrefix } from '../../../../src/model/worker/prefix-reuse.ts';
import { fillerFor, ReadingPace } from '../../../../src/model/worker/reading-pace.ts';
import { beginsAvoided, loopPenalty } from '../../../../src/model/worker/steering.ts';

test.each([
  ['nothing evaluated', '', 'a|b', 'a|b', 0],
  ['a follow-up', 'a|b', 'a|b|c', 'a|b|c', 2],
  ['the same text in other tokens', 'a|Hel|lo|!', 'a|Hello|!|c', 'a|Hel|lo|!|c', 4],
  ['a word that grew', 'a| cat', 'a| caterpillar|s', 'a| caterpillar|s', 1],
  ['the same prompt again', 'a|b|c|d', 'a|b|c', 'a|b|c', 2],
  ['a change in the middle', 'a|b|c', 'a|x|c', 'a|x|c', 1],
])('reuse: %s', (_name, evaluated, prompt, tokens, reused) => {
  const split = (text: string) => text.split('|').filter(Boolean);
  expect(reusePrefix(split(evaluated), split(prompt), String)).toEqual({ tokens: split(tokens), reused });
});

test('reuse always spells the prompt, from tokens that were really evaluated', () => {
  const some = fc.array(fc.constantFrom('a', 'b', 'aa', 'ab', 'aab'), { minLength: 1 });
  const property = fc.property(some, some, (evaluated, prompt) => {
    const { tokens, reused } = reusePrefix(evaluated, prompt, String);
    expect(tokens.join('')).toBe(prompt.join(''));
    expect(tokens.slice(0, reused)).toEqual(evaluated.slice(0, reused));
    expect(reused).toBeLessThan(tokens.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('only tokens that could begin an avoided text are steered away', () => {
  const tokens = [' var', 'va', '\nvar(', ' ', ' let', 'ar', 'value'];
  expect(tokens.filter((token) => beginsAvoided(token, ['var', '']))).toEqual([' var', 'va', '\nvar(']);
});

test('a loop is penalised more as it goes on, and repetitive code is not', () => {
  const loop = (times: number) => 'I am sorry . '.repeat(times).trim().split(' ');
  expect(loopPenalty(loop(10))).toBeUndefined();
  expect(loopPenalty(loop(24))).toEqual({ token: 'I', logit: -2 });
  expect(loopPenalty(loop(34))).toEqual({ token: 'I', logit: -12 });
  const code = Array.from({ length: 60 }, (_, line) => ['this', '.', `f${line}`, '=', '0', ';', '\n']).flat();
  expect(loopPenalty(code)).toBeUndefined();
});

test.each([
  [5, 4],
  [40, 20],
  [4000, 1024],
])('at %i tokens a second, slices settle at %i and the speed is learned', (speed, settled) => {
  const pace = new ReadingPace(20);
  let size = pace.firstSlice();
  for (let slice = 0; slice < 5; slice++) size = pace.record(size, size / speed);
  expect(size).toBe(settled);
  expect(pace.tokensPerSecond).toBeCloseTo(speed);
});

test('a reading is filled up to whole groups of four only where that saves time', () => {
  expect([1, 2, 3, 4, 5, 6, 7, 8, 31].map((tokens) => tokens + fillerFor(tokens))).toEqual([
    1, 2, 4, 4, 5, 8, 8, 8, 32,
  ]);
});
